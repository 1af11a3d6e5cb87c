import type {
  Severity,
  Status,
} from '@cluster-health/backstage-plugin-cluster-health-common';

/**
 * The worst alarm among `incidents`; without one, healthy only if the cluster could be seen.
 *
 * @public
 */
export function statusOf(
  incidents: readonly { severity: Severity }[],
  blind: boolean,
): Status {
  if (incidents.some(({ severity }) => severity === 'critical'))
    return 'critical';
  if (incidents.some(({ severity }) => severity === 'warning'))
    return 'warning';
  return blind ? 'unknown' : 'healthy';
}
