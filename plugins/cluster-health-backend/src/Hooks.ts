import { BackstageCredentials } from '@backstage/backend-plugin-api';
import {
  IncidentRecord,
  IncidentSummary,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { Knex } from 'knex';
import { StoredCluster } from './database/StoredCluster';
import { DetailedIncident, StoredIncident } from './database/StoredIncident';

export interface IncidentEvent {
  /** `changed`: its severity, title or cause did. */
  type: 'opened' | 'changed' | 'resolved' | 'reopened';
  at: number;
  cluster: StoredCluster;
  incident: DetailedIncident;
  /** Absent for `opened`. */
  previous?: DetailedIncident;
}

/** Runs in the transaction that stores the change, so it may use `trx` and no other I/O. */
export type IncidentListener = (
  trx: Knex.Transaction,
  event: IncidentEvent,
) => Promise<void>;

export type IncidentMarks = Pick<IncidentSummary, 'acknowledged' | 'silenced'>;

/** Called once for a whole answer, which may hold a fleet's incidents. Returns marks by incident id. */
export type IncidentMarker = (
  incidents: readonly StoredIncident[],
  now: number,
) => Promise<ReadonlyMap<string, IncidentMarks>>;

/** Where the on-call features attach to storing and reading. */
export class Hooks {
  readonly incidentListeners: IncidentListener[] = [];
  readonly incidentMarkers: IncidentMarker[] = [];
  findAffected?: (
    incident: StoredIncident,
    cluster: StoredCluster,
    credentials: BackstageCredentials,
  ) => Promise<Pick<IncidentRecord, 'affected' | 'affectedError'>>;
}
