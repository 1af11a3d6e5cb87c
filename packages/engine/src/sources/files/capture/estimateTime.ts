import { ClusterState } from '../../../state/ClusterState';
import { ObjectOf } from '../../../state/kinds';
import { DAY, HOUR, latest, MINUTE, timeOf } from '../../../util/time';
import { DateSign, TimeSigns } from './TimeSigns';

/** The last sign of life from something that gives one regularly. */
interface Pulse {
  /** A node's name, or the holder of a lease whose node is not known. */
  writer: string;
  at: number;
  /** How far apart two right clocks can appear. */
  slack: number;
}

export interface TimeEstimate {
  at?: number;
  /** Without leases, heartbeats or events, `at` is only the last change to anything. */
  isClose: boolean;
  /** The writers whose clocks run ahead of all the others. */
  ahead: ReadonlySet<string>;
}

const LEASE_SLACK = MINUTE;
/** A kubelet with nothing new to say reports every five minutes. */
const HEARTBEAT_SLACK = 6 * MINUTE;
const MOST_CLOCKS_AHEAD = 10;

export function isNodeLease({ metadata }: ObjectOf<'Lease'>): boolean {
  return metadata.namespace === 'kube-node-lease';
}

/** Whose clock renews a lease. Holders are named for their host or pod, then `_` and an id. */
export function writerOf(
  lease: ObjectOf<'Lease'>,
  state: ClusterState,
): string {
  const { name, namespace, labels } = lease.metadata;
  if (isNodeLease(lease)) return name;
  const holder =
    labels['kubernetes.io/hostname'] ??
    lease.spec.holderIdentity?.split('_')[0] ??
    name;
  return state.find('Pod', holder, namespace)?.spec.nodeName ?? holder;
}

export function readiness(
  state: ClusterState,
  node: string,
): string | undefined {
  return state
    .find('Node', node)
    ?.status.conditions.find(({ type }) => type === 'Ready')?.status;
}

/** One for each writer, newest first. */
function pulsesOf(state: ClusterState, signs: readonly TimeSigns[]): Pulse[] {
  const pulses = new Map<string, Pulse>();
  const add = (writer: string, at: number | undefined, slack: number) => {
    if (at === undefined) return;
    const old = pulses.get(writer) ?? { at, slack };
    pulses.set(writer, {
      writer,
      at: Math.max(at, old.at),
      slack: Math.min(slack, old.slack),
    });
  };
  for (const { heartbeats } of signs)
    heartbeats.forEach((at, node) => add(node, at, HEARTBEAT_SLACK));
  for (const lease of state.all('Lease'))
    add(writerOf(lease, state), timeOf(lease.spec.renewTime), LEASE_SLACK);
  return [...pulses.values()].sort((a, b) => b.at - a.at);
}

/**
 * A writer that alone is newer than all the rest either has a fast clock or is
 * the last one alive. It is the clock if the rest agree and include a ready
 * node (or are a month behind), and the API server has stamped nothing since.
 */
function isAhead(
  [first, ...rest]: Pulse[],
  dates: DateSign[],
  state: ClusterState,
): boolean {
  const [second] = rest;
  if (!second || first.at - second.at <= second.slack) return false;
  const agreeing = rest.filter(({ at, slack }) => second.at - at <= slack);
  const isStampedSince = dates.some(
    ({ at, isByServer }) =>
      isByServer &&
      at > second.at + second.slack &&
      at <= first.at + first.slack,
  );
  const isAlive =
    first.at - second.at > 30 * DAY ||
    agreeing.some(({ writer }) => readiness(state, writer) === 'True');
  return agreeing.length > 1 && isAlive && !isStampedSince;
}

/** The newest of `times` that `count` of them, itself included, come within an hour of. */
function newestShared(times: number[], count: number): number | undefined {
  const sorted = [...times].sort((a, b) => b - a);
  return sorted.find((time, index) => time - sorted[index + count - 1] <= HOUR);
}

/**
 * When objects were captured, from the objects alone: the newest lease renewal
 * or heartbeat, or a date up to `allowance` after it. Events and CSRs can
 * outvote that, as they go on being written when every heartbeat has stopped.
 */
export function estimateTime(
  state: ClusterState,
  signs: readonly TimeSigns[],
  allowance: number,
): TimeEstimate {
  const pulses = pulsesOf(state, signs);
  const allDates = signs.flatMap(each => each.dates);
  const ahead = new Set<string>();
  while (ahead.size < MOST_CLOCKS_AHEAD && isAhead(pulses, allDates, state))
    ahead.add(pulses.shift()!.writer);

  const dates = allDates.filter(({ node }) => !node || !ahead.has(node));
  const times = dates.map(({ at }) => at);
  const fleeting = dates
    .filter(({ isFleeting }) => isFleeting)
    .map(({ at }) => at);
  const upTo = (limit: number, among: number[]) =>
    among.filter(at => at <= limit);

  const [pulse, another] = pulses;
  if (!pulse) {
    const shared = newestShared(times, 2) ?? Infinity;
    const at = latest(upTo(shared + 30 * DAY, times));
    return {
      at,
      isClose:
        state.coverage.get('Event')?.state === 'read' && fleeting.length > 0,
      ahead,
    };
  }
  const isLone = !another || pulse.at - another.at > another.slack;
  const at = latest([
    pulse.at,
    ...upTo(pulse.at + allowance, times),
    ...(isLone ? upTo(pulse.at + DAY, fleeting) : []),
    newestShared(fleeting, 3),
  ]);
  return { at, isClose: true, ahead };
}
