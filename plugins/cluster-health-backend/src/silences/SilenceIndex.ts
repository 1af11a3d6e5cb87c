import { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { stateOf, StoredSilence } from './StoredSilence';

/** What a silence's `check` matcher calls a cluster that is stale or unknown. */
export const UNREADABLE_CHECK = 'cluster-unreadable';

/** An incident, or a cluster's being unreadable. */
export interface Silenceable {
  id?: string;
  cluster: string;
  check: string;
  cause?: ObjectRef;
}

function fits(
  { matchers }: StoredSilence,
  { id, check, cause }: Silenceable,
): boolean {
  // Only the cause counts: work in one namespace must not hide a dead node that has a pod there.
  const namespace = cause?.kind === 'Namespace' ? cause.name : cause?.namespace;
  return (
    (matchers.incidentId ?? id) === id &&
    (matchers.check ?? check) === check &&
    (matchers.namespace ?? namespace) === namespace
  );
}

/** Says which silence covers what. */
export class SilenceIndex {
  private readonly byCluster: Map<string | undefined, StoredSilence[]>;

  constructor(silences: readonly StoredSilence[]) {
    this.byCluster = Map.groupBy(silences, each => each.cluster);
  }

  /** Of several, the one that lasts longest. */
  covering(subject: Silenceable, at: number): StoredSilence | undefined {
    return this.fitting(subject).find(each => stateOf(each, at) === 'active');
  }

  /** When the last silence that covered it ended, or 0. */
  lastEnd(subject: Silenceable, now: number): number {
    const last = this.fitting(subject).find(
      ({ from, until }) => from < until && until <= now,
    );
    return last?.until ?? 0;
  }

  /** The last to end comes first. */
  private fitting(subject: Silenceable): StoredSilence[] {
    return [subject.cluster, undefined]
      .flatMap(cluster => this.byCluster.get(cluster) ?? [])
      .filter(each => fits(each, subject))
      .sort((a, b) => b.until - a.until);
  }
}
