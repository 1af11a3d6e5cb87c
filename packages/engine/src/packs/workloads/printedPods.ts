import { Dating, Description, Fields, Printed, Row } from '../../core/Printed';
import { HOUR, isWithin, MINUTE, timeOf } from '../../core/time';
import { DaemonSet, Pod } from '../../model/kinds/workloads';
import { workloadByPodName } from '../../model/ownership';
import { NETWORK_PLUGIN, STATIC_POD } from './podNames';

/** How a container ends. With restarts, it is between two back-offs. */
const EXIT =
  /^(Error|OOMKilled|ContainerCannotRun|StartError|Completed|ExitCode:\d+|Signal:\d+)$/;
/** The pod will not run again. */
const ENDED =
  /^(Failed|Evicted|OutOf\w+|UnexpectedAdmissionError|NodeAffinity|(Node)?Shutdown|Terminated|DeadlineExceeded|Preempting|ContainerStatusUnknown)$/;
const STARTING =
  /^(Pending|ContainerCreating|PodInitializing|Running|NotReady|\d+\/\d+)$/;
/** Jobs and catalogs name their pods as DaemonSets do. */
const NO_DAEMON =
  /job|catalog|operators|install|^[0-9a-f]{20}|-(create|patch|\d{8,})$/;

function read(row: Row, date: Dating) {
  const [ready, total] = (row.READY ?? '').split('/');
  const [, count = 0, ago] =
    /^(\d+)(?: \((\w+) ago\))?/.exec(row.RESTARTS ?? '') ?? [];
  const restarts = Number(count);
  const isInit = row.STATUS?.startsWith('Init:');
  const status = row.STATUS?.replace(/^Init:/, '') ?? '';
  const isDone = /^(Completed|Succeeded)$/.test(status) && restarts < 3;
  return {
    status,
    isInit,
    restarts,
    restartedAt: date(ago),
    isReady: status === 'Running' && ready === total,
    isDone,
    hasEnded:
      !isDone && (ENDED.test(status) || (EXIT.test(status) && !restarts)),
  };
}

function ownerByName(name = '') {
  const workload = STATIC_POD.test(name) ? undefined : workloadByPodName(name);
  return !workload ||
    (workload.kind === DaemonSet && NO_DAEMON.test(workload.name))
    ? []
    : [{ kind: workload.kind.kind, name: workload.name }];
}

function fromRow(row: Row, date: Dating): Fields {
  const { status, isInit, restarts, restartedAt, isReady, isDone, hasEnded } =
    read(row, date);
  const hasExited = EXIT.test(status);
  const waitsFor = isInit && /^\d/.test(status) ? row.STATUS : status;
  const container = {
    ready: isReady,
    restartCount: restarts,
    state:
      status === 'Running'
        ? { running: {} }
        : { waiting: { reason: hasExited ? 'CrashLoopBackOff' : waitsFor } },
    lastState: {
      terminated: {
        reason: hasExited ? status : undefined,
        finishedAt: restartedAt,
      },
    },
  };
  const hasStarted = !isInit && (restarts > 0 || status === 'Running');
  const phase =
    (isDone && 'Succeeded') ||
    (hasEnded && 'Failed') ||
    (hasStarted ? 'Running' : 'Pending');
  return {
    metadata: {
      ownerReferences: ownerByName(row.NAME),
      // Unknown is how a pod on a lost node reads once it is to be deleted.
      deletionTimestamp: /^(Terminating|Unknown|NodeLost)$/.test(status)
        ? date('0s')
        : undefined,
    },
    spec: {
      nodeName: row.NODE,
      priorityClassName: NETWORK_PLUGIN.test(row.NAME ?? '')
        ? 'system-node-critical'
        : undefined,
    },
    status: {
      phase,
      conditions: [
        {
          type: 'Ready',
          status: isReady ? 'True' : 'False',
          lastTransitionTime:
            status === 'Running' && restarts < 3 ? restartedAt : undefined,
        },
        ...(status === 'SchedulingGated'
          ? [{ type: 'PodScheduled', status: 'False', reason: status }]
          : []),
      ],
      containerStatuses: status === 'Pending' ? [] : [container],
    },
  };
}

/** Marks the pods that have ended or are going, and whose work another has taken over. */
function select(rows: readonly Row[], date: Dating): Row[] {
  const familyOf = ({ NAMESPACE, NAME = '' }: Row) =>
    `${NAMESPACE}/${(ownerByName(NAME)[0]?.name ?? NAME.replace(/-\w{5}$/, '')).replace(/-(retry-)?\d+/g, '')}`;
  const created = (row: Row) => timeOf(date(row.AGE)) ?? 0;
  const now = timeOf(date('0s')) ?? 0;
  const [well, newest] = [new Map<string, number>(), new Map<string, number>()];
  for (const row of rows) {
    const { isReady, isDone } = read(row, date);
    for (const times of isReady || isDone ? [well, newest] : [newest])
      times.set(
        familyOf(row),
        Math.max(created(row), times.get(familyOf(row)) ?? 0),
      );
  }
  return rows.map(row => {
    const isReplaced =
      row.STATUS === 'Terminating'
        ? isWithin(newest.get(familyOf(row)), 5 * MINUTE, now)
        : read(row, date).hasEnded &&
          (well.get(familyOf(row)) ?? -1) >= created(row);
    return isReplaced ? { ...row, REPLACED: 'yes' } : row;
  });
}

function trouble(
  row: Row,
  date: Dating,
): ReturnType<NonNullable<Printed['trouble']>> {
  const { status, restarts, restartedAt, isReady, isDone, hasEnded } = read(
    row,
    date,
  );
  if (isDone || row.REPLACED || status === 'SchedulingGated') return undefined;
  const [now = 0, created] = [date('0s'), date(row.AGE)].map(timeOf);
  if (isReady) {
    // A cluster's start restarts some pods a few times. Old versions do not say when the last was.
    const isLooping = restartedAt
      ? isWithin(timeOf(restartedAt), HOUR, now) &&
        restarts >= 10 &&
        now - (created ?? now) < restarts * 4 * HOUR
      : restarts >= 20 && now - (created ?? 0) < restarts * 2 * HOUR;
    return isLooping
      ? { fault: `has restarted ${restarts} times`, isFailure: true }
      : undefined;
  }
  return {
    fault: hasEnded ? `has ended with ${row.STATUS}` : `is in ${row.STATUS}`,
    since: STARTING.test(status) ? created : undefined,
    isFailure: !STARTING.test(status) && status !== 'Terminating',
  };
}

/** The lines of each container, which begin under its name. */
function containersIn({ entries }: Description, date: Dating) {
  const containers: {
    isInit: boolean;
    spec: Record<string, unknown>;
    status: Record<string, unknown>;
  }[] = [];
  let isInit = false;
  let part: Record<string, unknown> | undefined;
  for (const [index, { key, value, more }] of entries.entries()) {
    if (/^(Init )?Containers$/.test(key)) isInit = key !== 'Containers';
    if (/^(Conditions|Volumes)$/.test(key)) break;
    const isName =
      !value &&
      /^(Container ID|Image)$/.test(entries[index + 1]?.key) &&
      /^[a-z0-9]/.test(key);
    if (isName || (key === 'State' && !containers.length)) {
      const name = isName ? key : undefined;
      containers.push({ isInit, spec: { name }, status: { name } });
    }
    const { spec, status } = containers.at(-1) ?? {};
    if (!spec || !status) continue;
    if (/^(Last )?State$/.test(key)) {
      part = {};
      status[key === 'State' ? 'state' : 'lastState'] = {
        [value.toLowerCase()]: part,
      };
    } else if (key === 'Limits') {
      spec.resources = { limits: (part = {}) };
    } else if (part && /^(Reason|Message|Exit Code|cpu|memory)$/.test(key)) {
      part[key === 'Exit Code' ? 'exitCode' : key.toLowerCase()] = [
        value,
        ...more,
      ].join('\n');
    } else if (part && /^(Started|Finished)$/.test(key)) {
      part[`${key.toLowerCase()}At`] = date(value);
    } else if (key === 'Ready' || key === 'Requests') {
      status.ready ??= value === 'True';
      part = undefined;
    }
    if (key === 'Image') spec.image = value;
    if (key === 'Restart Count') status.restartCount = value;
  }
  return containers;
}

function fromDescription(text: Description, date: Dating): Fields {
  const containers = containersIn(text, date);
  const of = (isInit: boolean, part: 'spec' | 'status') =>
    containers.filter(each => each.isInit === isInit).map(each => each[part]);
  const [phase, lasts] = text.value('Status')?.split(/ \(lasts |\)/) ?? [];
  const [kind, name] = text.value('Controlled By')?.split('/') ?? [];
  const refusal = text.events.findLast(
    each => each.REASON === 'FailedScheduling',
  );
  const [firstEvent] = text.events
    .flatMap(each => date(/(\w+)\)?$/.exec(each.AGE ?? '')?.[1]) ?? [])
    .sort();
  const startTime = date(text.value('Start Time'));
  const conditions = text.conditions.map(each => ({
    ...each,
    reason: phase === 'Succeeded' ? 'PodCompleted' : undefined,
    message: each.type === 'PodScheduled' ? refusal?.MESSAGE : undefined,
  }));
  const isReady =
    containers.length > 0 && containers.every(each => each.status.ready);
  return {
    metadata: {
      creationTimestamp: startTime ?? firstEvent,
      deletionTimestamp:
        phase === 'Terminating'
          ? date(lasts?.startsWith('<') ? '0s' : lasts)
          : undefined,
      ownerReferences: kind
        ? [{ kind, name }]
        : ownerByName(text.value('Name')),
    },
    spec: {
      nodeName: text.value('Node')?.split('/')[0] || undefined,
      nodeSelector: Object.fromEntries(
        text.values('Node-Selectors').map(each => each.split('=')),
      ),
      priorityClassName: text.value('Priority Class Name'),
      serviceAccountName: text.value('Service Account'),
      containers: of(false, 'spec'),
      initContainers: of(true, 'spec'),
    },
    status: {
      phase: phase ?? (containers.length ? 'Running' : undefined),
      reason: text.value('Reason'),
      message: text.value('Message'),
      startTime,
      conditions:
        conditions.length || !containers.length || phase === 'Succeeded'
          ? conditions
          : [{ type: 'Ready', status: isReady ? 'True' : 'False' }],
      containerStatuses: of(false, 'status').filter(each => each.state),
      initContainerStatuses: of(true, 'status').filter(each => each.state),
    },
  };
}

export const printedPods: Printed = {
  kind: Pod,
  names: ['po'],
  columns: [
    'NAME READY STATUS RESTARTS AGE | IP NODE NOMINATED_NODE READINESS_GATES',
  ],
  cells: { READY: /\d+\/\d+/, STATUS: /[A-Z][\w:/]*(?: \S+){0,20}?/ },
  knownBy:
    /^(?:Restart Count|Exit Code|QoS Class|containerStatuses):|\b(?:PodScheduled|ContainersReady)\b/m,
  select,
  fromRow,
  fromDescription,
  trouble,
  next: ({ name }, shown) =>
    shown.includes('CrashLoopBackOff')
      ? `kubectl logs ${name} --all-containers --previous`
      : undefined,
};
