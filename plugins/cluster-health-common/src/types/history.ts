import {
  Activity,
  Incident,
  IncidentSummary,
  ObjectRef,
  Severity,
} from './report';

/**
 * A change to the platform, or a series of like ones with at most half an hour between them.
 *
 * @public
 */
export interface PlatformChange {
  /** When the first was made; with `notBefore`, when it was found. */
  at: string;
  /** When the last of several was made. */
  until?: string;
  /** Set if it was found by comparing two readings, of which this is the earlier. */
  notBefore?: string;
  /** What happened to each object, such as "kubelet changed from v1.31.2 to v1.32.0". */
  text: string;
  /** The first 10, all of one kind. */
  objects: ObjectRef[];
  objectCount: number;
  /** More than `objectCount` if an object had it repeatedly. */
  count: number;
  /** The field manager that made it, as the client named itself. Kubernetes keeps none for a removal. */
  manager?: string;
}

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
  /** Oldest first. */
  notes?: Note[];
  /** The last 20 times that the cluster had the same fault before, newest first. */
  earlier?: { incident: IncidentSummary; notes: Note[] }[];
  /** What touched its chain in the hour before it began, newest first; empty without the details permission. None need be its cause. */
  platformChanges?: PlatformChange[];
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
  /** The incidents as they were at the time, newest first. */
  phases?: IncidentPhase[];
  /** When the API server was asked and could not be read, newest first. */
  outages?: { from: string; to?: string; error: string }[];
  /** The newest 500, newest first; empty without the details permission. */
  platformChanges?: PlatformChange[];
}

/**
 * A stretch of time in which an incident was open, with one severity and title.
 *
 * @public
 */
export interface IncidentPhase {
  incidentId: string;
  severity: Severity;
  title: string;
  from: string;
  began: 'opened' | 'changed' | 'reopened';
  /** Absent while it lasts. */
  to?: string;
  /** Absent if it lasts, or the next phase follows at once. */
  ended?: 'resolved' | 'merged';
}

/**
 * What someone wrote on an incident, by `POST /incidents/:id/notes` or in acknowledging it.
 *
 * @public
 */
export interface Note {
  by: string;
  at: string;
  comment: string;
}

/**
 * `GET /incidents?search=&cluster=&from=&to=&offset=&limit=`.
 *
 * @public
 */
export interface IncidentHistory {
  /** Open and past, newest first. */
  incidents: (IncidentSummary & { cluster: string })[];
  /** How many fit the query. */
  total: number;
}

/**
 * `GET /clusters/:name/availability`: how a cluster spent the last 30 days.
 *
 * @public
 */
export interface Availability {
  /** Later than 30 days ago if the cluster was added since, or less history is kept. */
  from: string;
  to: string;
  /** They add up to 1. */
  shares: Record<'healthy' | 'warning' | 'critical' | 'unobserved', number>;
}
