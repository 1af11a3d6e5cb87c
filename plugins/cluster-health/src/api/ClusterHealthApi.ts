import type { CompoundEntityRef } from '@backstage/catalog-model';
import { createApiRef } from '@backstage/core-plugin-api';
import type {
  AcknowledgementRequest,
  Availability,
  ClusterHealth,
  ClusterObjects,
  ClusterSummary,
  EntityHealth,
  FleetExpiries,
  FleetFaults,
  FleetUpgrades,
  IncidentHistory,
  IncidentRecord,
  NamespaceTroubles,
  ObjectQuery,
  OperatorMatrix,
  OwnedHealth,
  Readiness,
  Runbook,
  RunbookList,
  SilenceList,
  SilenceRequest,
  SummaryReport,
  Timeline,
  UploadDiagnosis,
  UploadLimits,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import type { QueryClient } from '@tanstack/react-query';

export interface UploadOptions {
  name: string;
  signal: AbortSignal;
  /** Called with the share of the body that has been sent, from 0 to 1. */
  onProgress(sent: number): void;
}

export interface IncidentQuery {
  search?: string;
  /** In place of `from`: so many days before the request. */
  days?: number;
  from?: string;
  to?: string;
  offset?: number;
  limit?: number;
}

interface PageQuery {
  search?: string;
  offset?: number;
  limit?: number;
}

export interface ExpiryQuery extends PageQuery {
  withinDays?: number;
}

export interface UpgradeQuery extends PageQuery {
  state?: Readiness['state'];
}

/** The backend's routes. A refusal rejects with a `ResponseError`. */
export interface ClusterHealthApi {
  /** With `search`, only the clusters that have its words in a name or in any open incident's title. */
  getFleet(search?: string): Promise<SummaryReport>;
  getFleetFaults(): Promise<FleetFaults>;
  getFleetExpiries(query: ExpiryQuery): Promise<FleetExpiries>;
  /** Those that are ready first. */
  getFleetUpgrades(query: UpgradeQuery): Promise<FleetUpgrades>;
  getOperatorMatrix(): Promise<OperatorMatrix>;
  /** The summary, for a reader who may not see the details. */
  getCluster(name: string): Promise<ClusterHealth | ClusterSummary>;
  getObjects(cluster: string, query: ObjectQuery): Promise<ClusterObjects>;
  getNamespaceTroubles(
    cluster: string,
    namespace: string,
  ): Promise<NamespaceTroubles>;
  getAvailability(cluster: string): Promise<Availability>;
  getTimeline(cluster: string, hours: number): Promise<Timeline>;
  getIncidents(query: IncidentQuery): Promise<IncidentHistory>;
  getIncident(id: string): Promise<IncidentRecord>;
  addNote(incidentId: string, comment: string): Promise<void>;
  getEntityHealth(entity: CompoundEntityRef): Promise<EntityHealth>;
  getOwnedHealth(): Promise<OwnedHealth>;
  getRunbooks(): Promise<RunbookList>;
  /** `query` holds `incident` or `value.NAME`, which fill in the commands. */
  getRunbook(id: string, query: Record<string, string>): Promise<Runbook>;
  getSilences(): Promise<SilenceList>;
  addSilence(request: SilenceRequest): Promise<void>;
  endSilence(id: string): Promise<void>;
  acknowledge(
    incidentId: string,
    request: AcknowledgementRequest,
  ): Promise<void>;
  /** Refused if it is no longer `holder`'s. */
  withdrawAcknowledgement(incidentId: string, holder: string): Promise<void>;
  getUploadLimits(): Promise<UploadLimits>;
  diagnose(input: Blob, options: UploadOptions): Promise<UploadDiagnosis>;
  /** The answers that pages show, which are read again after each change made through this API. */
  readonly queries: QueryClient;
}

export const clusterHealthApiRef = createApiRef<ClusterHealthApi>({
  id: 'plugin.cluster-health.service',
});
