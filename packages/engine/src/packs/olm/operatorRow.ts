import type { OperatorRow } from '@cluster-health/backstage-plugin-cluster-health-common';
import { loopOf } from './csvHistory';
import { ClusterServiceVersion } from './kinds';
import { operatorName } from './operators';

export function operatorRow(
  csv: ClusterServiceVersion,
  now: number,
): OperatorRow {
  const failure = loopOf(csv, now).at(-1);
  const { message } = failure ?? csv.status;
  return {
    namespace: csv.metadata.namespace ?? '',
    name: csv.metadata.name,
    operator: operatorName(csv.metadata.name),
    version: csv.spec.version,
    state: failure ? 'Looping' : csv.status.phase || 'Pending',
    phase: csv.status.phase,
    message,
    createdAt: csv.metadata.creationTimestamp,
  };
}
