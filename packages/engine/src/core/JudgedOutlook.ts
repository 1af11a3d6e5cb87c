import type {
  Blocker,
  Expiry,
  UpgradeReadiness,
} from '@cluster-health/backstage-plugin-cluster-health-common';

/**
 * A blocker or an expiry whose runbook has no address yet.
 *
 * @public
 */
export type Unlinked<T> = Omit<T, 'runbook'> & { runbook: { id: string } };

/** @public */
export interface JudgedReadiness extends Omit<UpgradeReadiness, 'blockers'> {
  blockers: Unlinked<Blocker>[];
}

/** @public */
export interface JudgedOutlook {
  expiries: Unlinked<Expiry>[];
  upgrade: JudgedReadiness;
}

/**
 * A deprecated API that the API server's metrics showed in use.
 *
 * @public
 */
export interface DeprecatedApi {
  /** `resource.version.group`. */
  name: string;
  /** The first version of Kubernetes without it, such as `1.32`. */
  removedIn: string;
  /** The start of the hour in which a call was last seen, in ms. */
  calledAt: number;
}
