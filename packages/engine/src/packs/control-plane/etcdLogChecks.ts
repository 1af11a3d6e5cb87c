import { listed, plural, quote, sentences } from '../../core/prose';
import { MINUTE, SECOND } from '../../core/time';
import { logChecks } from '../../model/logs/judgeLogs';
import { Description, LogCheck, LoggedFault } from '../../model/logs/LogCheck';
import { component, ETCD } from '../../model/logs/logObjects';
import {
  LASTING_STATE,
  recurs,
  retriedAtOnce,
} from '../../model/logs/recurrence';
import { formatLatency } from '../../model/logs/wording';

/** etcd's faults bring one another about, so they make one incident. */
function aboutEtcd(check: LogCheck): LogCheck {
  const shared = { reach: 'all' as const, dependsOn: [ETCD] };
  return {
    ...check,
    describe: (...args) => ({ ...shared, ...check.describe(...args) }),
  };
}

function worstOf({ slowest }: LoggedFault): string {
  return `up to ${formatLatency(slowest?.ms ?? 0)}`;
}

function slowRequests(fault: LoggedFault): Description {
  // Leases first: theirs are the requests whose delay unseats leaders.
  const requests = fault.details.toSorted(
    (a, b) => Number(b.includes('leases')) - Number(a.includes('leases')),
  );
  return {
    title: `etcd is slow: requests take ${worstOf(fault)}`,
    explanation: sentences(
      `Requests spent ${worstOf(fault)} in etcd, where 100 ms is a lot.`,
      requests.length > 0 && `Among them: ${listed(requests, 5)}.`,
      'Every API call waits for etcd, and leaders that cannot renew their leases in time exit. The usual cause is a slow disk, then CPU or the network.',
    ),
  };
}

/**
 * An alarm stands until it is disarmed, of which 3.6 logs nothing. But the API
 * server compacts every 5 minutes, and only after a write that worked. A person
 * who frees space compacts once while NOSPACE still stands; CORRUPT allows none.
 */
function standingAlarm(
  alarm: string,
  compactionsDuring: number,
): Pick<LogCheck, 'recoveries' | 'endsAfter' | 'alarms'> {
  return {
    recoveries: ({ last }, log) => [
      ...log.about(component(alarm), 'etcd-alarm-cleared'),
      ...log
        .all('etcd-compacted')
        .filter(
          ({ occurrences }) =>
            occurrences.filter(each => each.at > (last.at ?? 0)).length >
            compactionsDuring,
        ),
    ],
    // Clients write, and probes ask, all the time, so their silence is telling.
    endsAfter: ({ last, occurrences }) =>
      /alarm raised|raising alarm|hash (?:mismatch|check|values)|hashes must/.test(
        last.text,
      ) ||
      (/alarm/i.test(last.text) && occurrences.length < 3)
        ? Infinity
        : undefined,
    alarms: recurs(1),
  };
}

const corrupt: LogCheck = {
  id: 'log-etcd-corrupt',
  ...standingAlarm('CORRUPT', 0),
  describe: ({ details }) => ({
    severity: 'critical',
    title: "etcd's data is corrupt: its members disagree",
    explanation: sentences(
      "The hashes of the members' data differ, for which etcd raises the CORRUPT alarm and refuses requests with “etcdserver: corrupt cluster”.",
      details.length > 0 &&
        `The leader's hash differs from that of member ${listed(details)}.`,
      'Nothing can be created or updated until the member that differs is replaced and the alarm is cleared.',
    ),
    role: 'root',
  }),
};

const full: LogCheck = {
  id: 'log-etcd-full',
  ...standingAlarm('NOSPACE', 1),
  describe: () => ({
    severity: 'critical',
    title: 'etcd is full and refuses writes',
    explanation:
      'etcd has reached its storage quota and raised the NOSPACE alarm, so writes fail with “etcdserver: mvcc: database space exceeded”. Nothing can be created or updated, leases included, until space is freed and the alarm is cleared.',
    role: 'root',
  }),
};

const slowDisk: LogCheck = {
  id: 'log-etcd-slow-disk',
  runbook: 'etcd-slow',
  alarms: recurs(2),
  describe: fault => ({
    title: `etcd's disk is slow: fdatasync takes ${worstOf(fault)}`,
    explanation: `Syncing the write-ahead log to disk took ${worstOf(fault)} (slow fdatasync), where a few milliseconds are usual. Every write waits for that, and so do heartbeats and consistent reads.`,
    role: 'root',
  }),
};

const leaderless: LogCheck = {
  id: 'log-etcd-no-leader',
  runbook: 'log-etcd-unavailable',
  recoveries: (_, log) => log.all('etcd-leader-elected'),
  // Restarting three members in turn can take three elections.
  flapping: ({ episodes }) =>
    episodes.length >= 4 &&
    episodes.at(-1)! - episodes.at(-4)! <= LASTING_STATE,
  commonplace: true,
  describe(fault, log) {
    const [peers] = log.all('log-etcd-peer-down');
    const isCutOff = peers && peers.quietFor <= fault.quietFor + MINUTE;
    const state =
      fault.episodes.length > 1 && log.all('etcd-leader-elected').length
        ? 'keeps losing its leader'
        : 'has no leader';
    return {
      severity: 'critical',
      title: `etcd ${state}${isCutOff ? `, and cannot reach ${plural(peers.details.length || 1, 'peer')}` : ''}`,
      explanation: sentences(
        `The log says ${quote(fault.facts.message)}. Without a leader etcd serves no write and no consistent read.`,
        isCutOff
          ? `An election needs a quorum, and probes of its peers fail with ${quote(peers.facts.message, 160)}: they are down, or the network to them is.`
          : 'Members that are down, a broken network between them or slow disks lead to this.',
      ),
      seeAlso: [...log.all('etcd-leader-elected'), peers],
    };
  },
};

const unreachable: LogCheck = {
  id: 'log-etcd-unreachable',
  runbook: 'log-etcd-unavailable',
  recoveries: (_, log) => log.all('serving'),
  endsAfter: retriedAtOnce,
  describe: ({ facts, details }) => ({
    severity: 'critical',
    title: 'etcd cannot be reached',
    error: facts.message,
    explanation: `Connections to ${listed(details) || 'etcd'} fail with ${quote(facts.message)}. An API server that reaches no member cannot serve.`,
  }),
};

const peerDown: LogCheck = {
  id: 'log-etcd-peer-down',
  runbook: 'log-etcd-unavailable',
  recoveries: (_, log) => log.all('etcd-peer-active'),
  endsAfter: retriedAtOnce,
  alarms: recurs(3, MINUTE),
  describe: ({ facts, details }) => ({
    title: 'An etcd member cannot be reached',
    error: facts.message,
    explanation: `Probes of peer ${listed(details)} fail with ${quote(facts.message)}. etcd stops once half of its members are gone.`,
  }),
};

const timingOut: LogCheck = {
  id: 'log-etcd-timeouts',
  runbook: 'etcd-slow',
  describe: ({ facts }) => ({
    title: 'Requests to etcd time out',
    explanation: `Requests fail with ${quote(facts.message)}. etcd is too slow to commit them, usually for its disk, or it has lost its quorum.`,
  }),
};

const slow: LogCheck = {
  id: 'log-etcd-slow',
  runbook: 'etcd-slow',
  alarms: ({ recent }) =>
    recent.length >= (recent.some(each => each.ms >= SECOND) ? 3 : 10),
  commonplace: true,
  describe: slowRequests,
};

const lagging: LogCheck = {
  ...slow,
  id: 'log-etcd-lagging',
  alarms: ({ recent }) =>
    recent.length >= 30 && recent.at(-1)!.at - recent.at(-30)!.at <= 5 * MINUTE,
};

export const etcdLogChecks = logChecks(
  20,
  'apiServer',
  [
    corrupt,
    full,
    slowDisk,
    leaderless,
    unreachable,
    peerDown,
    timingOut,
    slow,
    lagging,
  ].map(aboutEtcd),
);
