import { BackstageCredentials } from '@backstage/backend-plugin-api';
import {
  IncidentRecord,
  IncidentSummary,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { StoredCluster } from './database/StoredCluster';
import { StoredIncident } from './database/StoredIncident';

export type IncidentMarks = Pick<IncidentSummary, 'acknowledged' | 'silenced'>;

/** Called once for a whole answer, which may hold a fleet's incidents. Returns marks by incident id. */
export type IncidentMarker = (
  incidents: readonly StoredIncident[],
  now: number,
) => Promise<ReadonlyMap<string, IncidentMarks>>;

/** Where the on-call features attach to reading. */
export class Hooks {
  readonly incidentMarkers: IncidentMarker[] = [];
  findAffected?: (
    incident: StoredIncident,
    cluster: StoredCluster,
    credentials: BackstageCredentials,
  ) => Promise<Pick<IncidentRecord, 'affected' | 'affectedError'>>;
}
