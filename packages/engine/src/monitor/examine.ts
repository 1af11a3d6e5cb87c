import { ClusterState } from '../core/ClusterState';
import { Judgement } from '../core/Verdict';
import { judge } from '../judge/judge';
import { within } from '../sources/live/queue/waiting';
import { LiveCluster } from '../sources/live/LiveCluster';
import { LiveOptions } from './types';

/** Enough for the longest chain: webhook, endpoints, workload, pods, rights, log. */
const ROUND_LIMIT = 8;

export interface Examination {
  state: ClusterState;
  judgement: Judgement;
  /** By the cluster's clock. */
  now: number;
  /** `LiveCluster.provedAt` when the state was put together. */
  provedAt: number;
  /** How long the last round kept the process busy. */
  costMs: number;
}

interface ExamineOptions {
  /** How long each round waits for its reads. */
  patienceMs: number;
  /** For a cluster that was read once. Without it, the time is the present and expiries are confirmed. */
  at?: number;
  firstSeen?: ReadonlyMap<string, number>;
  /** Whether the cluster's status may be changing. */
  isUrgent?(): boolean;
}

function judgeNow(
  cluster: LiveCluster,
  options: LiveOptions,
  { at, firstSeen }: ExamineOptions,
): { examination: Examination; work?: Promise<void> } {
  const started = performance.now();
  const now = at ?? cluster.client.clock.now();
  const { unconfirmed = [], work = undefined } =
    at === undefined ? cluster.leases.review(now) : {};
  const state = cluster.assemble(unconfirmed);
  state.firstSeen = firstSeen;
  const judgement = judge(state, now, options);
  for (const incident of options.podLogs ? [] : judgement.incidents)
    incident.evidence = incident.evidence.filter(each => !each.log);
  const { provedAt } = cluster;
  const costMs = performance.now() - started;
  return { examination: { state, judgement, now, provedAt, costMs }, work };
}

/** Judges, fetches what the checks asked for, and judges again, until they ask for nothing new. */
export async function examine(
  cluster: LiveCluster,
  options: LiveOptions,
  settings: ExamineOptions,
): Promise<Examination> {
  const { patienceMs } = settings;
  const { lane } = cluster.client;
  for (let round = 1; ; round++) {
    const { examination, work } = await lane.run(
      () => judgeNow(cluster, options, settings),
      settings.isUrgent?.() ?? true,
    );
    const { state, judgement } = examination;
    if (cluster.client.closed.aborted || round > ROUND_LIMIT)
      return examination;

    const reads = work ? [work] : [];
    if (cluster.supporting.want(judgement.queries))
      reads.push(cluster.until(() => !cluster.supporting.loading, patienceMs));
    if (!reads.length && options.podLogs)
      reads.push(...cluster.podLogs.want(judgement.incidents, state));
    if (!reads.length && cluster.covers(state)) return examination;
    // What the last round asks for is not waited for, and shows in coverage as unread.
    if (round < ROUND_LIMIT)
      await within(Promise.all(reads), patienceMs, lane.clock);
  }
}
