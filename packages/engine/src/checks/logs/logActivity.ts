import type { Activity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../../state/ClusterView';

export function logActivity(_state: ClusterView, _now: number): Activity[] {
  return [];
}
