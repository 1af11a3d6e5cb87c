import type { ClusterObjects } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterState } from '../core/ClusterState';
import { ClusterView } from '../core/ClusterView';
import { TableName } from '../core/Pack';
import { isoTime } from '../core/time';
import { troubleFirst } from './troubleFirst';

/** The tables of a cluster's page, whole. */
export function tabulate(state: ClusterState, now: number): ClusterObjects {
  const view = new ClusterView(state, now);
  function table<T extends TableName>(name: T) {
    const rows = state.registry.packs.flatMap<
      ClusterObjects[T]['rows'][number]
    >(pack => pack.tables?.[name]?.(view) ?? []);
    return { rows: troubleFirst(name, rows), total: rows.length };
  }
  return {
    asOf: isoTime(now),
    operators: table('operators'),
    certificateRequests: table('certificateRequests'),
    leases: table('leases'),
    events: table('events'),
  };
}
