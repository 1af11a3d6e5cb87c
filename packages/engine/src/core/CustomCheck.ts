import type {
  ObjectRef,
  Severity,
  Subject,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { CustomResource } from './ExtraCheck';

/**
 * The kinds that a custom check can list without declaring them.
 *
 * @public
 */
export type ReadableKind =
  | 'APIService'
  | 'CatalogSource'
  | 'CertificateSigningRequest'
  | 'ClusterOperator'
  | 'ClusterServiceVersion'
  | 'DaemonSet'
  | 'Deployment'
  | 'Job'
  | 'Lease'
  | 'Namespace'
  | 'Node'
  | 'Pod'
  | 'Service'
  | 'StatefulSet'
  | 'Subscription';

/** @public */
export interface ObjectCondition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  since?: Date;
}

/**
 * What a custom check sees of an object.
 *
 * @public
 */
export interface ClusterObject {
  ref: ObjectRef;
  labels: Readonly<Record<string, string | undefined>>;
  createdAt?: Date;
  /** `status.phase`, for kinds that have one. */
  phase?: string;
  conditions: ObjectCondition[];
  /** Of a declared kind: its `fields`, laid out as in the object, with credentials masked. */
  fields?: Record<string, unknown>;
}

/** @public */
export interface ClusterReader {
  /**
   * Pods, Services and workloads are fetched on demand, so give those a
   * namespace. While `complete` is false, an object that is not among the
   * items may still exist. A custom resource is one of the check's `kinds`.
   */
  list(
    kind: ReadableKind | CustomResource,
    scope?: { namespace?: string; labels?: Record<string, string> },
  ): { items: ClusterObject[]; complete: boolean };
}

/** @public */
export interface CustomFinding {
  object: ObjectRef;
  severity: Severity;
  /** One line. Readers with only the summary permission see it. */
  title: string;
  /** What broke, why, and the effect. */
  explanation: string;
  evidence?: string[];
  /** When it began. By default, when it was first found. */
  since?: Date;
  /** Objects whose fault would explain this one, which then folds into their incident. */
  dependsOn?: ObjectRef[];
}

/**
 * A team's own rule, with its runbook.
 *
 * @public
 */
export interface CustomCheck {
  /** Lower-case letters, digits and single dashes, starting with a letter. Config knows the check by it. */
  id: string;
  /** By default, `workloads`. */
  subject?: Subject;
  /** How long a finding must last before it raises an incident. By default, 0. */
  graceSeconds?: number;
  /**
   * Markdown that starts with `# Title`. In code blocks, `{{context}}`,
   * `{{kind}}`, `{{namespace}}` and `{{name}}` become quoted shell words.
   */
  runbook: string;
  /** The custom resources that it lists. */
  kinds?: readonly CustomResource[];
  /** Runs on every change in the cluster: no I/O, and no clock but `now`. */
  run(cluster: ClusterReader, now: Date): CustomFinding[];
}
