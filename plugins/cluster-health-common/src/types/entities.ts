import { ClusterSummary, IncidentSummary } from './report';

/**
 * `GET /entities/:kind/:namespace/:name`: how the platform affects an entity.
 *
 * @public
 */
export interface EntityHealth {
  /** Empty when the entity matches no cluster that the reader may see. */
  clusters: {
    cluster: ClusterSummary;
    /** `self`: the entity stands for the cluster. */
    relation: 'self' | 'runs-on';
  }[];
  incidents: {
    cluster: string;
    /** Its runbook link is the entity's own, where an annotation gives one. */
    incident: IncidentSummary;
    /** A sentence for someone who knows no Kubernetes. */
    why: string;
    /** For the summary of tenants' troubles: the entity's namespaces that have some, if the reader may look them up. */
    namespaces?: string[];
  }[];
  /** Warning and critical incidents that may reach it: what was read, or what the entity says of itself, does not tell. */
  possible?: EntityHealth['incidents'];
  /** The clusters that it names and that match none that the reader may see. */
  unmatched?: string[];
}

/**
 * Whether the platform affects an entity. `unknown`: a cluster cannot be read or
 * is not found. `unproven`: no incident is known to, but something went unchecked
 * or is being watched. Only `unaffected` is an all-clear.
 *
 * @public
 */
export type Impact =
  'affected' | 'possible' | 'unknown' | 'unproven' | 'unaffected';

/**
 * `GET /owned`: what the calling user, or a group of theirs, owns.
 *
 * @public
 */
export interface OwnedHealth {
  /** Each with its worst incident alone. */
  clusters: ClusterSummary[];
  /** The Components and Resources that are linked to a cluster, worst first. */
  services: {
    entityRef: string;
    impact: Impact;
    /** Where `incident` is. */
    cluster?: string;
    /** The worst that reaches it, or may. */
    incident?: IncidentSummary;
  }[];
  /** Why the services are not known. */
  servicesError?: string;
}
