import type {
  Severity,
  Status,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { worstSeverity } from './severity';

/**
 * The worst alarm among `incidents`; without one, healthy only if the cluster could be seen.
 *
 * @public
 */
export function statusOf(
  incidents: readonly { severity: Severity }[],
  blind: boolean,
): Status {
  const worst = worstSeverity(incidents);
  if (worst !== 'info') return worst;
  return blind ? 'unknown' : 'healthy';
}
