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
