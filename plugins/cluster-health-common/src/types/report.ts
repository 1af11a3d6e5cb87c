import { Facts, Outlook, Readiness } from './outlook';

/** @public */
export type Status = 'healthy' | 'warning' | 'critical' | 'unknown';

/**
 * `critical`: something is down or blocked now. `warning`: it will be, or is
 * degraded. `info` alerts nobody.
 *
 * @public
 */
export type Severity = 'info' | 'warning' | 'critical';

/**
 * Names a cluster object. Without `group` it is in the core group, or is not
 * an object at all (`Component`, `Webhook`).
 *
 * @public
 */
export interface ObjectRef {
  group?: string;
  kind: string;
  namespace?: string;
  name: string;
}

/** @public */
export interface Evidence {
  text: string;
  object?: ObjectRef;
  at?: string;
  /** Set when `text` quotes a log, which takes its own permission to read. */
  log?: { line?: number };
}

/** @public */
export interface Symptom {
  object: ObjectRef;
  check: string;
  message: string;
  /** The next link towards the cause: another symptom's object, or the cause. */
  causedBy?: ObjectRef;
}

/** @public */
export interface RunbookLink {
  id: string;
  /** The team's own, else the portal's; in the CLI, a `file:` URL. */
  url: string;
}

/**
 * The line of a cluster's card that a check counts towards.
 *
 * @public
 */
export type Subject =
  | 'operators'
  | 'certificates'
  | 'leases'
  | 'events'
  | 'apiServer'
  | 'nodes'
  | 'workloads'
  | 'dns'
  | 'network'
  | 'storage'
  | 'ingress'
  | 'certManager'
  | 'gitops'
  | 'secrets'
  | 'capacity'
  | 'addOns';

/**
 * Who set an incident aside, why, and until when.
 *
 * @public
 */
export interface Muting {
  by: string;
  comment: string;
  at: string;
  until?: string;
}

/**
 * What the summary permission shows of an incident.
 *
 * @public
 */
export interface IncidentSummary {
  /** One occurrence: kept across restarts, new pod names and a better guess at the cause. */
  id: string;
  /** The id of the check that found the cause. */
  check: string;
  severity: Severity;
  /** One line that names the fault. */
  title: string;
  since: string;
  runbook: RunbookLink;
  resolvedAt?: string;
  /** It ended by turning out to be part of the incident with this id. */
  mergedInto?: string;
  acknowledged?: Muting;
  silenced?: Muting & { silenceId: string };
}

/** @public */
export interface Incident extends IncidentSummary {
  /** At most 800 characters: what broke, why, and the effect. */
  explanation: string;
  /** May be an object that is missing. */
  cause: ObjectRef;
  /** Who feels it, in words, such as "All workloads". Absent if no workload is known to. */
  reach?: string;
  /** The first 50, nearest to the cause first. */
  symptoms: Symptom[];
  symptomCount: number;
  /** At most 20. */
  evidence: Evidence[];
  /** What fills the placeholders of the runbook's commands. */
  runbookValues?: Record<string, string>;
}

/**
 * A benign recent change.
 *
 * @public
 */
export interface Activity {
  at: string;
  text: string;
  object?: ObjectRef;
}

/** @public */
export interface Coverage {
  /** A Kubernetes kind, or a probe's path such as `/readyz`. */
  kind: string;
  /** The kind's API group, unless that is the core group. */
  group?: string;
  /** `absent`: the cluster has no such API. `not-collected`: a file holds none of that kind. */
  state: 'read' | 'absent' | 'forbidden' | 'failed' | 'not-collected';
  detail?: string;
}

/**
 * One line of a cluster's card.
 *
 * @public
 */
export interface SubjectHealth {
  subject: Subject;
  status: Status;
  /** Such as "12 installed" or "1 of 14 failing". Names no object. */
  text: string;
}

/**
 * Something that is there, but was not looked at.
 *
 * @public
 */
export interface Unchecked {
  subject: string;
  /** Why not, and what to do. Names no object. */
  reason: string;
  /** The credentials lack a right that this release's ClusterRole grants. */
  outdatedRole?: boolean;
}

/**
 * A fault that is still within its grace period.
 *
 * @public
 */
export interface WatchedFinding {
  object: ObjectRef;
  check: string;
  title: string;
  since: string;
}

/** @public */
export interface ClusterStatus {
  name: string;
  status: Status;
  /** When the data was last known to be current. */
  observedAt: string | null;
  /** Unreachable, or not current for a while; incidents are the last known. */
  stale: boolean;
  /** Some kind is forbidden, failed or not collected. */
  partial: boolean;
  /** Why the cluster or input could not be read, and what to do. */
  error?: string;
  unchecked?: Unchecked[];
  /** The subjects that the cluster has, in a fixed order. Some are listed only when they are not healthy. */
  subjects?: SubjectHealth[];
  facts?: Facts;
  title?: string;
  /** Judged from a file that ships with the demo portal. */
  example?: boolean;
  /** The catalog entity that stands for the cluster. */
  entityRef?: string;
  /** Entity reference of the cluster's owner. */
  owner?: string;
  environment?: string;
  consoleUrl?: string;
  /** The silence that covers the whole cluster now. */
  silenced?: IncidentSummary['silenced'];
}

/**
 * What a card needs.
 *
 * @public
 */
export interface ClusterSummary extends ClusterStatus {
  /** The worst few open incidents, worst first. */
  incidents: IncidentSummary[];
  incidentCounts: Record<Severity, number>;
  /** The worst few faults that are still within their grace period. */
  watching?: Omit<WatchedFinding, 'object'>[];
  /**
   * The last 24 hours as 48 half hours, oldest first, one letter each:
   * `h`ealthy, `w`arning, `c`ritical, or `-` for time that was not observed.
   */
  last24Hours?: string;
}

/** @public */
export interface ClusterHealth extends ClusterStatus {
  /** Open ones, worst first. */
  incidents: Incident[];
  /** Faults that are still within their grace period, worst first, at most 20. */
  watching?: WatchedFinding[];
  /** Newest first. */
  activity: Activity[];
  coverage: Coverage[];
  outlook?: Outlook;
  /** Whether it can run workloads. Only from `diagnose --require-ready`. */
  readiness?: Readiness;
}

/**
 * `GET /clusters`, and the CLI's `--json`.
 *
 * @public
 */
export interface Report {
  clusters: ClusterHealth[];
}

/**
 * `GET /clusters?view=summary`.
 *
 * @public
 */
export interface SummaryReport {
  clusters: ClusterSummary[];
  /** The database is in memory, so a restart loses history and silences. */
  inMemory?: boolean;
}
