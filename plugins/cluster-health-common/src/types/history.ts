import { Activity, Incident, IncidentSummary, Severity } from './report';

/** @public */
export interface IncidentChange {
  at: string;
  type:
    | 'opened'
    | 'changed'
    | 'resolved'
    | 'reopened'
    | 'acknowledged'
    | 'withdrawn';
  severity: Severity;
  title: string;
  /** Who acknowledged, or withdrew an acknowledgement. */
  by?: string;
  comment?: string;
  until?: string;
  /** Whose acknowledgement was withdrawn or taken over. */
  holder?: string;
}

/**
 * `GET /incidents/:id`: an incident, open or past.
 *
 * @public
 */
export interface IncidentRecord {
  cluster: string;
  /** A full `Incident` for those who may read the cluster's details. */
  incident: Incident | IncidentSummary;
  /** Oldest first. */
  changes: IncidentChange[];
  /** The catalog entities that it affects, of those that the reader may see. */
  affected: { entityRef: string; owner?: string; why: string }[];
  /** Set when `affected` is empty because the catalog could not be asked. */
  affectedError?: string;
}

/**
 * `GET /clusters/:name/timeline?from=ISO&to=ISO`; by default the last 24 hours.
 *
 * @public
 */
export interface Timeline {
  from: string;
  to: string;
  /** Those open at any time in the range, newest first. */
  incidents: IncidentSummary[];
  /** Newest first; empty without the details permission. */
  activity: Activity[];
  unobserved: { from: string; to: string }[];
}
