import { Diagnosis } from '@cluster-health/engine';
import { isoTime } from '../util/time';
import { optionalTime, TimeColumn } from './sql';

export type Headline = Pick<
  Diagnosis,
  'check' | 'severity' | 'title' | 'cause' | 'runbookId' | 'impact'
>;

export type IncidentDetails = Pick<
  Diagnosis,
  | 'explanation'
  | 'symptoms'
  | 'symptomCount'
  | 'evidence'
  | 'runbookValues'
  | 'reach'
>;

export interface Tracking {
  fingerprints: string[];
}

/** The part of an incident that is cheap to read for a whole fleet. */
export interface StoredIncident extends Headline {
  id: string;
  cluster: string;
  since: number;
  openedAt: number;
  resolvedAt?: number;
  /** It ended by turning out to be part of this other incident. */
  mergedInto?: string;
  position: number;
  /** Its `impact` lacks the namespaces, which are many. The detailed incident has them. */
  abridged?: boolean;
}

export interface DetailedIncident extends StoredIncident {
  details: IncidentDetails;
  tracking: Tracking;
}

export interface IncidentRow {
  id: string;
  cluster: string;
  since: TimeColumn;
  opened_at: TimeColumn;
  resolved_at: TimeColumn | null;
  merged_into: string | null;
  position: number;
  headline: string;
  details: string;
  tracking: string;
}

/** Every viewer of the fleet reads every open incident's headline. */
const NAMESPACES_IN_A_HEADLINE = 50;

export const LIGHT_COLUMNS = [
  'id',
  'cluster',
  'since',
  'opened_at',
  'resolved_at',
  'merged_into',
  'position',
  'headline',
] as const;

export function toStoredIncident(
  row: Pick<IncidentRow, (typeof LIGHT_COLUMNS)[number]>,
): StoredIncident {
  return {
    ...(JSON.parse(row.headline) as Headline),
    id: row.id,
    cluster: row.cluster,
    since: Number(row.since),
    openedAt: Number(row.opened_at),
    resolvedAt: optionalTime(row.resolved_at),
    mergedInto: row.merged_into ?? undefined,
    position: row.position,
  };
}

export function toDetailedIncident(row: IncidentRow): DetailedIncident {
  const { abridged, ...light } = toStoredIncident(row);
  const { impact = light.impact, ...details } = JSON.parse(row.details);
  return {
    ...light,
    impact,
    details,
    tracking: JSON.parse(row.tracking),
  };
}

export function headlineOf(incident: Headline): Headline {
  const { check, severity, title, cause, runbookId, impact } = incident;
  return { check, severity, title, cause, runbookId, impact };
}

export function toDiagnosis(incident: DetailedIncident): Diagnosis {
  const { id, since, details, tracking } = incident;
  const { fingerprints } = tracking;
  return {
    ...headlineOf(incident),
    ...details,
    id,
    since: isoTime(since),
    fingerprints,
  };
}

function toColumns(
  incident: DetailedIncident,
): [headline: object, details: object] {
  const { impact, details } = incident;
  const { clusterWide, operators, possibly } = impact;
  const count = [impact, possibly]
    .flatMap(each => [each?.namespaces, each?.except])
    .reduce((sum, names) => sum + (names?.length ?? 0), 0);
  const headline = headlineOf(incident);
  if (count <= NAMESPACES_IN_A_HEADLINE) return [headline, details];
  const brief = { clusterWide, namespaces: [], operators };
  return [
    { ...headline, impact: brief, abridged: true },
    { ...details, impact },
  ];
}

export function toIncidentRow(incident: DetailedIncident): IncidentRow {
  const [headline, details] = toColumns(incident);
  return {
    id: incident.id,
    cluster: incident.cluster,
    since: incident.since,
    opened_at: incident.openedAt,
    resolved_at: incident.resolvedAt ?? null,
    merged_into: incident.mergedInto ?? null,
    position: incident.position,
    headline: JSON.stringify(headline),
    details: JSON.stringify(details),
    tracking: JSON.stringify(incident.tracking),
  };
}
