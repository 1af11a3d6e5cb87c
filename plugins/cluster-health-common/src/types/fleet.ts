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
    /** True of every cluster under it, as is the severity. */
    title: string;
    runbook: RunbookLink;
    /** Each with one of its incidents of the fault: one that is not silenced, if it has any. */
    clusters: {
      name: string;
      incidentId: string;
      since: string;
      acknowledged?: IncidentSummary['acknowledged'];
      silenced?: IncidentSummary['silenced'];
      /** All its incidents of the fault. */
      incidents?: IncidentSummary[];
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
  /** Clusters whose operators are missing here, or are the last known. */
  unreadable?: { cluster: string; reason: string }[];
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
