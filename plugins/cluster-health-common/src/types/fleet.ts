import { IncidentSummary, RunbookLink, Severity } from './report';

/**
 * `GET /fleet/faults`: each open fault once, with the clusters that have it.
 *
 * @public
 */
export interface FleetFaults {
  faults: {
    check: string;
    severity: Severity;
    title: string;
    runbook: RunbookLink;
    /** Each with one of its incidents of the fault: one that is not silenced, if it has any. */
    clusters: {
      name: string;
      incidentId: string;
      since: string;
      acknowledged?: IncidentSummary['acknowledged'];
      silenced?: IncidentSummary['silenced'];
    }[];
  }[];
}

/**
 * `GET /fleet/operators`: each operator's version and state by cluster.
 *
 * @public
 */
export interface OperatorMatrix {
  clusters: string[];
  operators: {
    operator: string;
    installs: {
      cluster: string;
      namespace: string;
      version?: string;
      state: string;
    }[];
  }[];
}
