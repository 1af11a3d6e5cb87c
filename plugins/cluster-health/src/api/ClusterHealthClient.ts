import type { CompoundEntityRef } from '@backstage/catalog-model';
import type {
  DiscoveryApi,
  FetchApi,
  IdentityApi,
} from '@backstage/core-plugin-api';
import { ResponseError } from '@backstage/errors';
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
  Runbook,
  RunbookList,
  SilenceList,
  SilenceRequest,
  SummaryReport,
  Timeline,
  UploadDiagnosis,
  UploadLimits,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { DAY, HOUR } from '../util/durations';
import type {
  ClusterHealthApi,
  ExpiryQuery,
  IncidentQuery,
  UpgradeQuery,
  UploadOptions,
} from './ClusterHealthApi';
import { createQueryClient } from './createQueryClient';
import { failureOf } from './failureOf';
import { upload } from './upload';

const TIMEOUT_MS = 20_000;

/** Encodes each substitution as one path segment: cluster names hold `/` and `:`. */
function route(parts: TemplateStringsArray, ...segments: string[]): string {
  return String.raw(parts, ...segments.map(encodeURIComponent));
}

/** Leaves out what is empty or zero, which is every parameter's default. */
function parametersOf(query: object): Record<string, string> {
  return Object.fromEntries(
    Object.entries(query)
      .filter(([, value]) => value)
      .map(([name, value]) => [name, String(value)]),
  );
}

export class ClusterHealthClient implements ClusterHealthApi {
  readonly queries = createQueryClient();

  constructor(
    private readonly apis: {
      discoveryApi: DiscoveryApi;
      fetchApi: FetchApi;
      identityApi: Pick<IdentityApi, 'getCredentials'>;
    },
  ) {}

  getFleet(search?: string): Promise<SummaryReport> {
    return this.read('/clusters', {
      view: 'summary',
      ...(search && { search }),
    });
  }

  getFleetFaults(): Promise<FleetFaults> {
    return this.read('/fleet/faults');
  }

  getFleetExpiries(query: ExpiryQuery): Promise<FleetExpiries> {
    return this.read('/fleet/expiries', parametersOf(query));
  }

  getFleetUpgrades(query: UpgradeQuery): Promise<FleetUpgrades> {
    return this.read('/fleet/upgrades', {
      ...parametersOf(query),
      sort: 'state',
    });
  }

  getOperatorMatrix(): Promise<OperatorMatrix> {
    return this.read('/fleet/operators');
  }

  async getCluster(name: string): Promise<ClusterHealth | ClusterSummary> {
    const path = route`/clusters/${name}`;
    try {
      return await this.read<ClusterHealth>(path);
    } catch (error) {
      if (failureOf(error).kind !== 'forbidden') throw error;
      return this.read<ClusterSummary>(path, { view: 'summary' });
    }
  }

  getObjects(cluster: string, query: ObjectQuery): Promise<ClusterObjects> {
    return this.read(route`/clusters/${cluster}/objects`, parametersOf(query));
  }

  getNamespaceTroubles(
    cluster: string,
    namespace: string,
  ): Promise<NamespaceTroubles> {
    return this.read(route`/clusters/${cluster}/namespaces/${namespace}`);
  }

  getAvailability(cluster: string): Promise<Availability> {
    return this.read(route`/clusters/${cluster}/availability`);
  }

  getTimeline(cluster: string, hours: number): Promise<Timeline> {
    return this.read(route`/clusters/${cluster}/timeline`, {
      from: new Date(Date.now() - hours * HOUR).toISOString(),
    });
  }

  getIncidents({ days, ...query }: IncidentQuery): Promise<IncidentHistory> {
    const from = days
      ? new Date(Date.now() - days * DAY).toISOString()
      : query.from;
    return this.read('/incidents', parametersOf({ ...query, from }));
  }

  addNote(incidentId: string, comment: string): Promise<void> {
    return this.write('POST', route`/incidents/${incidentId}/notes`, {
      comment,
    });
  }

  getIncident(id: string): Promise<IncidentRecord> {
    return this.read(route`/incidents/${id}`);
  }

  getEntityHealth({
    kind,
    namespace,
    name,
  }: CompoundEntityRef): Promise<EntityHealth> {
    return this.read(route`/entities/${kind}/${namespace}/${name}`);
  }

  getOwnedHealth(): Promise<OwnedHealth> {
    return this.read('/owned');
  }

  getRunbooks(): Promise<RunbookList> {
    return this.read('/runbooks');
  }

  getRunbook(id: string, query: Record<string, string>): Promise<Runbook> {
    return this.read(route`/runbooks/${id}`, query);
  }

  getSilences(): Promise<SilenceList> {
    return this.read('/silences');
  }

  addSilence(request: SilenceRequest): Promise<void> {
    return this.write('POST', '/silences', request);
  }

  endSilence(id: string): Promise<void> {
    return this.write('DELETE', route`/silences/${id}`);
  }

  acknowledge(
    incidentId: string,
    request: AcknowledgementRequest,
  ): Promise<void> {
    return this.write(
      'PUT',
      route`/incidents/${incidentId}/acknowledgement`,
      request,
    );
  }

  withdrawAcknowledgement(incidentId: string, holder: string): Promise<void> {
    return this.write(
      'DELETE',
      route`/incidents/${incidentId}/acknowledgement?holder=${holder}`,
    );
  }

  getUploadLimits(): Promise<UploadLimits> {
    return this.read('/diagnose/limits');
  }

  async diagnose(
    input: Blob,
    options: UploadOptions,
  ): Promise<UploadDiagnosis> {
    const url = await this.urlOf('/diagnose', { name: options.name });
    const { token } = await this.apis.identityApi.getCredentials();
    const response = await upload(url, input, { ...options, token });
    if (!response.ok) throw await ResponseError.fromResponse(response);
    return response.json();
  }

  private async read<T>(
    path: string,
    query?: Record<string, string>,
  ): Promise<T> {
    const response = await this.request(await this.urlOf(path, query));
    return response.json();
  }

  private async write(
    method: string,
    path: string,
    body?: object,
  ): Promise<void> {
    await this.request(await this.urlOf(path), {
      method,
      ...(body && {
        headers: { 'Content-Type': 'application/json' },
        body: JSON.stringify(body),
      }),
    }).finally(() => {
      // A refusal may mean that the page is out of date.
      this.queries.refetchQueries({ type: 'active' });
    });
  }

  private async request(url: string, init?: RequestInit): Promise<Response> {
    const response = await this.apis.fetchApi.fetch(url, {
      ...init,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (!response.ok) throw await ResponseError.fromResponse(response);
    return response;
  }

  private async urlOf(
    path: string,
    query: Record<string, string> = {},
  ): Promise<string> {
    const base = await this.apis.discoveryApi.getBaseUrl('cluster-health');
    // Spaces as %20: OpenAPI validators refuse the + of URLSearchParams.
    const search = String(new URLSearchParams(query)).replaceAll('+', '%20');
    return `${base}${path}${search && `?${search}`}`;
  }
}
