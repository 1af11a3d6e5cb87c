import { groupsOf } from '../../core/collections';
import { UNNAMED } from '../../core/LogDigest';
import { Dating, Printed, Row } from '../../core/Printed';
import { ref } from '../../core/refs';
import { MINUTE, timeOf } from '../../core/time';
import { Event } from '../../model/kinds/core';

/** Written at every start of a kubelet or a pod, or by a writer that lost a race and tries again. */
const HARMLESS =
  /^(InvalidDiskCapacity|DNSConfigForming|ProbeWarning|CgroupV1|PossibleMemoryBackedVolumesOnDisk|ClusterIPNotAllocated|PortNotAllocated) |the object has been modified|garbage collection failed once/;
/** Their type is Normal, but they are no good news. */
const BAD_NEWS =
  /^(NodeNotReady|NodeHasDiskPressure|NodeHasInsufficient\w+|FailedBinding|ExternalProvisioning|BackOff)$/;

/** A warning, as its reason and message, and the later reasons that end it. The first that fits counts. */
const ENDINGS: [RegExp, RegExp][] = [
  [/^FailedScheduling /, /^(Scheduled|Pull(ing|ed)|Created|Started)$/],
  [
    /^(FailedMount|FailedAttachVolume|FailedCreatePodSandBox|NetworkNotReady) /,
    /^(Pull(ing|ed)|Created|Started)$/,
  ],
  [/^(BackOff Back-off restarting|Unhealthy )/, /^(Completed)$/],
  [/^(Failed|BackOff) /, /^Started$/],
  [
    /^NodeHasDiskPressure |^(EvictionThresholdMet|FreeDiskSpaceFailed) /,
    /^NodeHasNoDiskPressure$/,
  ],
  [/^NodeHasInsufficient/, /^NodeHasSufficient/],
  [
    /^/,
    /Succe(ss|eded)|^(Node)?Ready$|Issued$|^(Synced|Ensured\w+|Completed|Valid|Updated)$/,
  ],
];
/** A probe that keeps failing, or a back-off that goes on, is reported again within this time. */
const REPEATS_WITHIN = 10 * MINUTE;
const PROBES_AT_START = 4;

/** What an Event is about, by its source and reason, for one whose object was cut off. */
const KINDS: [RegExp, string][] = [
  [/^replicaset-controller /, 'ReplicaSet'],
  [/^deployment-controller /, 'Deployment'],
  [/^daemonset-controller /, 'DaemonSet'],
  [/^statefulset-controller /, 'StatefulSet'],
  [/^job-controller /, 'Job'],
  [/^service-controller /, 'Service'],
  [/^horizontal-pod-autoscaler /, 'HorizontalPodAutoscaler'],
  [
    /^persistentvolume-controller | \w*Provisioning\w*$/,
    'PersistentVolumeClaim',
  ],
  [/^operator-lifecycle-manager /, 'ClusterServiceVersion'],
  [
    / (Node(Has|Ready|Not|Alloc)\w*|RegisteredNode|Rebooted|InvalidDiskCapacity|SystemOOM|\w+GCFailed|FreeDiskSpaceFailed|EvictionThresholdMet)$/,
    'Node',
  ],
  [/^kubelet|^\S*scheduler/, 'Pod'],
];
const POD =
  /Successfully assigned (?:(?<namespace>[\w-]+)\/)?(?<name>[\w.-]+) to /;
const CRASHING_POD =
  /\bpod[ =]"?(?<name>[a-z0-9.-]+)_(?<namespace>[a-z0-9-]+)\(/;

function timesOf(row: Row, date: Dating) {
  const [, last, count = row.COUNT ?? '1', first = row.FIRST_SEEN ?? last] =
    /^(.*?)(?: \(x(\d+) over (.*)\))?$/.exec(row.LAST_SEEN ?? row.AGE ?? '') ??
    [];
  return {
    count: Number(count),
    firstTimestamp: date(first),
    lastTimestamp: date(last),
  };
}

/** The Events at the foot of a description share their object. */
function withObject(rows: readonly Row[]): Row[] {
  const texts = rows.map(row => row.MESSAGE ?? '');
  const pod = texts
    .map(each => (POD.exec(each) ?? CRASHING_POD.exec(each))?.groups)
    .find(Boolean);
  const [, kind = pod ? 'Pod' : 'Object'] =
    KINDS.find(([pattern]) =>
      rows.some(row => pattern.test(`${row.FROM} ${row.REASON}`)),
    ) ?? [];
  return rows.map(row => ({
    ...row,
    KIND: row.KIND ?? kind,
    NAME: row.NAME?.replace(/\.[0-9a-f]{16}$/, '') ?? pod?.name ?? UNNAMED,
    NAMESPACE: row.NAMESPACE ?? pod?.namespace,
  }));
}

/** One object's Events, with those marked that still stand. */
function withStanding(rows: readonly Row[], date: Dating): Row[] {
  const now = timeOf(date('0s')) ?? 0;
  const timed = rows
    .map(row => ({ row, at: timeOf(timesOf(row, date).lastTimestamp) }))
    .sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
  const lastOf = new Map(
    timed.flatMap(({ row }, index) =>
      row.TYPE === 'Normal' ? [[row.REASON ?? '', index]] : [],
    ),
  );
  return timed.flatMap(({ row, at = now }, index) => {
    const text = `${row.REASON} ${row.MESSAGE}`;
    if (row.TYPE === 'Normal' && !BAD_NEWS.test(row.REASON ?? '')) return [row];
    const ending = ENDINGS.find(([warning]) => warning.test(text))?.[1];
    const isFollowedBy = (reason?: RegExp) =>
      [...lastOf].some(([each, last]) => last > index && reason?.test(each));
    const hasStopped = now - at > REPEATS_WITHIN;
    const isStartUp =
      /^Unhealthy (Readiness|Startup)/.test(text) &&
      lastOf.has('Started') &&
      Boolean(row.AGE) &&
      timesOf(row, date).count <= PROBES_AT_START;
    const isOver =
      isFollowedBy(ending) ||
      (hasStopped && row.REASON === 'BackOff' && isFollowedBy(/^Started$/)) ||
      (row.REASON === 'Unhealthy' &&
        (isStartUp || (hasStopped && lastOf.has('Started'))));
    return isOver || HARMLESS.test(text)
      ? [{ ...row, TYPE: 'Past' }]
      : [{ ...row, STANDS: 'yes' }];
  });
}

export const printedEvents: Printed = {
  kind: Event,
  names: ['ev'],
  columns: [
    'TYPE REASON AGE FROM MESSAGE',
    'LAST_SEEN TYPE REASON OBJECT MESSAGE',
    'LAST_SEEN TYPE REASON OBJECT SUBOBJECT SOURCE MESSAGE FIRST_SEEN COUNT NAME',
    'LAST_SEEN TYPE REASON KIND MESSAGE',
    'LAST_SEEN FIRST_SEEN COUNT NAME KIND SUBOBJECT TYPE REASON SOURCE MESSAGE',
    'FIRST_SEEN LAST_SEEN COUNT FROM SUBOBJECTPATH TYPE REASON MESSAGE',
  ],
  cells: {
    TYPE: /Normal|Warning/,
    REASON: /[A-Za-z][\w.-]*/,
    OBJECT: /[\w.-]+\/\S*/,
    KIND: /[A-Z]\w+/,
    FROM: /[^\s,]+(?:, \S+)?/,
    SOURCE: /[^\s,]+(?:, \S+)?/,
    SUBOBJECT: /(?:spec\.\S+)?/,
    SUBOBJECTPATH: /(?:spec\.\S+)?/,
  },
  select: (rows, date) =>
    groupsOf(groupsOf(rows, row => row.TABLE).flatMap(withObject), row =>
      [
        row.KIND,
        row.NAMESPACE,
        row.NAME,
        row.NAME === UNNAMED && row.TABLE,
      ].join('/'),
    )
      .flatMap(each => withStanding(each, date))
      .map((row, index) => ({
        ...row,
        ABOUT: row.NAME,
        NAME: `${row.NAME}.${index}`,
      })),
  fromRow: (row, date) => ({
    type: row.TYPE,
    reason: row.REASON,
    message: row.MESSAGE,
    involvedObject: {
      kind: row.KIND,
      name: row.ABOUT,
      namespace: row.NAMESPACE,
    },
    reportingComponent: (row.FROM ?? row.SOURCE)?.split(',')[0],
    ...timesOf(row, date),
  }),
  trouble(row, date) {
    if (!row.STANDS) return undefined;
    const { firstTimestamp, lastTimestamp = date('0s') } = timesOf(row, date);
    return {
      object: ref(row.KIND ?? '', row.ABOUT ?? UNNAMED, row.NAMESPACE),
      fault: `has the ${row.TYPE === 'Warning' ? 'warning' : 'Event'} ${row.REASON}`,
      message: row.MESSAGE,
      since: timeOf(firstTimestamp),
      lastAt: timeOf(lastTimestamp),
      // A probe fails while its container starts.
      isFailure: row.TYPE === 'Warning' && row.REASON !== 'Unhealthy',
    };
  },
};
