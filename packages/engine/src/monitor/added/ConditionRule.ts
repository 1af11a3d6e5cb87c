import type { Severity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { CustomResource } from '../../core/ExtraCheck';

/**
 * An entry of `resourceChecks`. It has a `condition`, or CEL expressions.
 *
 * @public
 */
export interface ConditionRule extends Omit<CustomResource, 'fields'> {
  id: string;
  /** A condition's type. */
  condition?: string;
  /** The status of it that is a fault. By default, any but True. */
  status?: 'True' | 'False' | 'Unknown';
  /** True of an object that has failed. */
  failed?: string;
  /** True of an object that is changing, which is a fault once the grace period is over. */
  inProgress?: string;
  /** True of a healthy object. */
  current?: string;
  /** In this and in `dependsOn`, double braces hold CEL. */
  title?: string;
  /** Only objects in these; a last `*` matches any ending. */
  namespaces?: readonly string[];
  /** Objects whose fault would explain this one. By default, they are in its namespace. */
  dependsOn?: readonly {
    apiVersion?: string;
    kind: string;
    namespace?: string;
    name: string;
  }[];
  graceSeconds: number;
  severity: Severity;
}
