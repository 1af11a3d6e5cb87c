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
  }[];
}
