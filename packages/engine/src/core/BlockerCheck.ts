import type { Facts } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from './ClusterView';
import { Finding } from './Finding';

/** Something that stands in the way. */
export interface Obstacle extends Pick<Finding, 'object' | 'values'> {
  /** A sentence or two that name the object. Like a finding's texts, it gives no ages. */
  message: string;
}

/** What could not be looked at, and why. */
export interface Unseen {
  unseen: string;
  /** The kind that `unseen` speaks of. Kinds with one reason share a line. */
  kind?: string;
  /** It hides no blocker, so the answer can still be `ready`. */
  harmless?: boolean;
}

/** A pure rule on whether a cluster is ready for something. It raises no incident. Its runbook has its id. */
export interface BlockerCheck {
  id: string;
  /** Its row in the manual. */
  finds: string;
  run(state: ClusterView, facts: Facts): Iterable<Obstacle | Unseen>;
}
