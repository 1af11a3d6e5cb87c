/**
 * Whether a cluster can be reached, and what may be read there.
 *
 * @public
 */
export interface AccessReport {
  /** Without any user name or password. */
  server: string;
  /** Why the cluster cannot be reached, and what to do. Then nothing else was checked. */
  error?: string;
  /** Of Kubernetes. */
  version?: string;
  /** The cluster's clock minus this machine's. */
  clockOffsetSeconds?: number;
  /** One for each kind, probe and opt-in feature. */
  rights: {
    /** A kind, a path such as `/readyz`, or `pods/log`. */
    name: string;
    /** `absent`: the cluster has no such API, which is fine. */
    state: 'granted' | 'missing' | 'absent' | 'failed';
    /** Needed only for a feature that is off. */
    optional: boolean;
    /** The verbs that are missing, or what failed. */
    detail?: string;
  }[];
  /** A ClusterRole, as YAML, with the missing rights that are not optional. */
  missingRules?: string;
}
