import { ClusterStatus, ObjectRef, RunbookLink } from './report';

/**
 * What a cluster is. It names no object.
 *
 * @public
 */
export interface Facts {
  /** The distribution's own where it has one, such as `4.18.3`; else the API server's, such as `v1.31.2`. */
  version?: string;
  /** Set only where `version` is not that of Kubernetes. */
  kubernetesVersion?: string;
  /** Such as `OpenShift` or `EKS`. `Kubernetes` where nothing points to another. */
  distribution?: string;
  nodes?: { ready: number; total: number };
}

/**
 * A certificate or credential, and when it ends.
 *
 * @public
 */
export interface Expiry {
  what: string;
  object?: ObjectRef;
  notAfter: string;
  /** When its owner is due to renew it, if that is known. */
  renewsAt?: string;
  /** It is near its end or past it, and should have been renewed by now. */
  overdue?: boolean;
  runbook: RunbookLink;
  runbookValues?: Record<string, string>;
}

/**
 * Something that stands in the way. It does not change the cluster's status.
 *
 * @public
 */
export interface Blocker {
  object: ObjectRef;
  check: string;
  message: string;
  runbook: RunbookLink;
  runbookValues?: Record<string, string>;
}

/** @public */
export interface Readiness {
  /** `unknown`: no blocker was found, but something that could be one was not looked at. */
  state: 'ready' | 'blocked' | 'unknown';
  /** At most 20 of each check. */
  blockers: Blocker[];
  blockerCount: number;
  /** What could not be looked at, and why. */
  unchecked: string[];
}

/** @public */
export interface UpgradeReadiness extends Readiness {
  /** The next minor version, such as `1.32` or `4.19`. */
  target?: string;
}

/** @public */
export interface Outlook {
  /** The soonest 100, soonest first. */
  expiries: Expiry[];
  upgrade: UpgradeReadiness;
}

/**
 * `GET /fleet/expiries`.
 *
 * @public
 */
export interface FleetExpiries {
  /** A page, soonest first. */
  expiries: (Expiry & { cluster: string })[];
  /** How many match. */
  total: number;
  /** Clusters whose expiries are missing here, or are the last known. */
  unreadable: { cluster: string; reason: string }[];
}

/**
 * `GET /fleet/upgrades`.
 *
 * @public
 */
export interface FleetUpgrades {
  /** A page, by name unless `sort` is given. Without the details permission, `blockers` is empty and `unchecked` says so. */
  clusters: (ClusterStatus & { upgrade: UpgradeReadiness })[];
  /** How many match. */
  total: number;
  /** How many match but for `state`. */
  counts: Record<Readiness['state'], number>;
}
