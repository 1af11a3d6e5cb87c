import { ClusterState } from '../core/ClusterState';
import { Steps } from '../core/Steps';
import { Judgement } from '../core/Verdict';
import { judgeInSteps } from '../judge/judge';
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

function* judgeNow(
  cluster: LiveCluster,
  options: LiveOptions,
  { at, firstSeen }: ExamineOptions,
): Steps<{ examination: Examination; work?: Promise<void> }> {
  const { lane } = cluster.client;
  const started = lane.busyMs;
  const now = at ?? cluster.client.clock.now();
  const { unconfirmed = [], work = undefined } =
    at === undefined ? cluster.leases.review(now) : {};
  const state = cluster.assemble(unconfirmed);
  state.firstSeen = firstSeen;
  const provedAt = cluster.provedAt();
  const judgement = yield* judgeInSteps(state, now, options);
  for (const incident of options.podLogs ? [] : judgement.incidents)
    incident.evidence = incident.evidence.filter(each => !each.log);
  const costMs = lane.busyMs - started;
  return { examination: { state, judgement, now, provedAt, costMs }, work };
}

/** One round. Its state is not kept while what it asked for is read. */
async function judgeAndAsk(
  cluster: LiveCluster,
  options: LiveOptions,
  settings: ExamineOptions,
  isLast: boolean,
): Promise<Examination | Promise<unknown>[]> {
  const { examination, work } = await cluster.client.lane.runLast(
    judgeNow(cluster, options, settings),
    settings.isUrgent?.() ?? true,
  );
  const { state, judgement } = examination;
  if (cluster.client.closed.aborted || isLast) return examination;

  const reads = work ? [work] : [];
  if (cluster.supporting.want(judgement.queries))
    reads.push(
      cluster.until(() => !cluster.supporting.loading, settings.patienceMs),
    );
  if (!reads.length && options.podLogs)
    reads.push(...cluster.podLogs.want(judgement.incidents, state));
  return !reads.length && cluster.covers(state) ? examination : reads;
}

/** Judges, fetches what the checks asked for, and judges again, until they ask for nothing new. */
export async function examine(
  cluster: LiveCluster,
  options: LiveOptions,
  settings: ExamineOptions,
): Promise<Examination> {
  const { clock } = cluster.client.lane;
  for (let round = 1; ; round++) {
    const outcome = await judgeAndAsk(
      cluster,
      options,
      settings,
      round > ROUND_LIMIT,
    );
    if (!Array.isArray(outcome)) return outcome;
    // What the last round asks for is not waited for, and shows in coverage as unread.
    if (round < ROUND_LIMIT)
      await within(Promise.all(outcome), settings.patienceMs, clock);
  }
}
