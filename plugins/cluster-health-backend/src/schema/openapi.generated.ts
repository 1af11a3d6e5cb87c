// Generated from openapi.yaml by ./dev generate. Do not edit.
import type * as common from '@cluster-health/backstage-plugin-cluster-health-common';
import type { Holds, Same } from './Same';

export interface paths {
  '/clusters': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get: operations['listClusters'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/clusters/{name}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get: operations['getCluster'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/clusters/{name}/objects': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get: operations['getClusterObjects'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/clusters/{name}/timeline': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get: operations['getTimeline'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/clusters/{name}/namespaces/{namespace}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get: operations['getNamespaceTroubles'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/clusters/{name}/availability': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get: operations['getAvailability'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/incidents': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get: operations['listIncidents'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/incidents/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get: operations['getIncident'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/incidents/{id}/acknowledgement': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put: operations['acknowledgeIncident'];
    post?: never;
    delete: operations['withdrawAcknowledgement'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/incidents/{id}/notes': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post: operations['addNote'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/fleet/faults': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get: operations['listFleetFaults'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/fleet/operators': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get: operations['getOperatorMatrix'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/fleet/expiries': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get: operations['listExpiries'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/fleet/upgrades': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get: operations['listUpgrades'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/entities/{kind}/{namespace}/{name}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get: operations['getEntityHealth'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/owned': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get: operations['getOwnedHealth'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/silences': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get: operations['listSilences'];
    put?: never;
    post: operations['createSilence'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/silences/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    delete: operations['endSilence'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/runbooks': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get: operations['listRunbooks'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/runbooks/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get: operations['getRunbook'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/clusters/{name}/push': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get: operations['getPushTerms'];
    put?: never;
    post: operations['push'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/diagnose': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post: operations['diagnose'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/diagnose/limits': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get: operations['getUploadLimits'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
}
export type webhooks = Record<string, never>;
export interface components {
  schemas: {
    NoSuchField: unknown;
    Time: string;
    QueryTime: string;
    Search: string;
    Offset: number;
    Limit: number;
    Comment: string;
    Matcher: string;
    Status: 'healthy' | 'warning' | 'critical' | 'unknown';
    Severity: 'info' | 'warning' | 'critical';
    ObjectRef: {
      group?: string;
      kind: string;
      namespace?: string;
      name: string;
    };
    Evidence: {
      text: string;
      object?: components['schemas']['ObjectRef'];
      at?: string;
      log?: {
        line?: number;
      };
    };
    Symptom: {
      object: components['schemas']['ObjectRef'];
      check: string;
      message: string;
      causedBy?: components['schemas']['ObjectRef'];
    };
    RunbookLink: {
      id: string;
      url: string;
    };
    Subject:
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
    Muting: {
      by: string;
      comment: string;
      at: string;
      until?: string;
    };
    Silenced: {
      silenceId: string;
      by: string;
      comment: string;
      at: string;
      until?: string;
    };
    IncidentSummary: {
      id: string;
      check: string;
      severity: components['schemas']['Severity'];
      title: string;
      since: string;
      runbook: components['schemas']['RunbookLink'];
      resolvedAt?: string;
      mergedInto?: string;
      acknowledged?: components['schemas']['Muting'];
      silenced?: components['schemas']['Silenced'];
    };
    Incident: {
      explanation: string;
      cause: components['schemas']['ObjectRef'];
      reach?: string;
      symptoms: components['schemas']['Symptom'][];
      symptomCount: number;
      evidence: components['schemas']['Evidence'][];
      runbookValues?: {
        [key: string]: string;
      };
    } & components['schemas']['IncidentSummary'];
    Activity: {
      at: string;
      text: string;
      object?: components['schemas']['ObjectRef'];
    };
    Coverage: {
      kind: string;
      group?: string;
      state: 'read' | 'absent' | 'forbidden' | 'failed' | 'not-collected';
      detail?: string;
    };
    SubjectHealth: {
      subject: components['schemas']['Subject'];
      status: components['schemas']['Status'];
      text: string;
    };
    Unchecked: {
      subject: string;
      reason: string;
      outdatedRole?: boolean;
    };
    WatchedFinding: {
      object: components['schemas']['ObjectRef'];
      check: string;
      title: string;
      since: string;
    };
    ClusterStatus: {
      name: string;
      status: components['schemas']['Status'];
      observedAt: string | null;
      stale: boolean;
      partial: boolean;
      error?: string;
      unchecked?: components['schemas']['Unchecked'][];
      subjects?: components['schemas']['SubjectHealth'][];
      facts?: components['schemas']['Facts'];
      title?: string;
      example?: boolean;
      entityRef?: string;
      owner?: string;
      environment?: string;
      consoleUrl?: string;
      silenced?: components['schemas']['Silenced'];
    };
    ClusterSummary: {
      incidents: components['schemas']['IncidentSummary'][];
      incidentCounts: {
        info: number;
        warning: number;
        critical: number;
      };
      watching?: {
        check: string;
        title: string;
        since: string;
      }[];
      last24Hours?: string;
    } & components['schemas']['ClusterStatus'];
    ClusterHealth: {
      incidents: components['schemas']['Incident'][];
      watching?: components['schemas']['WatchedFinding'][];
      activity: components['schemas']['Activity'][];
      coverage: components['schemas']['Coverage'][];
      outlook?: components['schemas']['Outlook'];
      readiness?: components['schemas']['Readiness'];
    } & components['schemas']['ClusterStatus'];
    Report: {
      clusters: components['schemas']['ClusterHealth'][];
    };
    SummaryReport: {
      clusters: components['schemas']['ClusterSummary'][];
      inMemory?: boolean;
    };
    SilenceRequest: {
      matchers: {
        incidentId?: components['schemas']['Matcher'];
        check?: components['schemas']['Matcher'];
        cluster?: components['schemas']['Matcher'];
        namespace?: components['schemas']['Matcher'];
      };
      comment: components['schemas']['Comment'];
      from?: components['schemas']['Time'];
      until: components['schemas']['Time'];
    };
    Silence: {
      by: string;
      comment: string;
      at: string;
      until: string;
      id: string;
      matchers: {
        incidentId?: string;
        check?: string;
        cluster?: string;
        namespace?: string;
      };
      from: string;
      state: 'pending' | 'active' | 'expired';
      endedBy?: string;
      clusterTitle?: string;
      incidentTitle?: string;
      mayEnd?: boolean;
    };
    SilenceList: {
      silences: components['schemas']['Silence'][];
      mayAdd?: {
        clusters: {
          name: string;
          title?: string;
        }[];
        everywhere: boolean;
        checks: string[];
      };
    };
    AcknowledgementRequest: {
      comment: components['schemas']['Comment'];
      until?: components['schemas']['Time'];
      holder?: string;
    };
    Runbook: {
      id: string;
      title: string;
      markdown: string;
    };
    RunbookList: {
      runbooks: {
        id: string;
        title: string;
      }[];
    };
    OperatorRow: {
      namespace: string;
      name: string;
      operator: string;
      version?: string;
      state: string;
      phase?: string;
      message?: string;
      createdAt?: string;
    };
    CertificateRequestRow: {
      name: string;
      signer?: string;
      requester?: string;
      subject?: string;
      names: string[];
      state: 'Pending' | 'Approved' | 'Issued' | 'Denied' | 'Failed';
      condition?: string;
      createdAt?: string;
    };
    LeaseRow: {
      namespace: string;
      name: string;
      holder?: string;
      state: 'Held' | 'Expired' | 'Released';
      durationSeconds?: number;
      renewedAt?: string;
      transitions?: number;
      createdAt?: string;
    };
    EventRow: {
      name?: string;
      object: components['schemas']['ObjectRef'];
      reason: string;
      message: string;
      count: number;
      lastSeenAt?: string;
    };
    ObjectTableName: 'operators' | 'certificateRequests' | 'leases' | 'events';
    ObjectColumn:
      | 'name'
      | 'namespace'
      | 'state'
      | 'age'
      | 'version'
      | 'signer'
      | 'requester'
      | 'holder'
      | 'transitions'
      | 'reason'
      | 'count';
    ObjectQuery: {
      search?: components['schemas']['Search'];
      table?: components['schemas']['ObjectTableName'];
      sort?: components['schemas']['ObjectColumn'];
      order?: 'asc' | 'desc';
      offset?: components['schemas']['Offset'];
      limit?: components['schemas']['Limit'];
    };
    ClusterObjects: {
      asOf: string;
      operators: components['schemas']['OperatorTable'];
      certificateRequests: components['schemas']['CertificateRequestTable'];
      leases: components['schemas']['LeaseTable'];
      events: components['schemas']['EventTable'];
    };
    OperatorTable: {
      rows: components['schemas']['OperatorRow'][];
      total: number;
      outOf?: number;
    };
    CertificateRequestTable: {
      rows: components['schemas']['CertificateRequestRow'][];
      total: number;
      outOf?: number;
    };
    LeaseTable: {
      rows: components['schemas']['LeaseRow'][];
      total: number;
      outOf?: number;
    };
    EventTable: {
      rows: components['schemas']['EventRow'][];
      total: number;
      outOf?: number;
    };
    IncidentChange: {
      at: string;
      type:
        | 'opened'
        | 'changed'
        | 'resolved'
        | 'reopened'
        | 'acknowledged'
        | 'withdrawn';
      severity: components['schemas']['Severity'];
      title: string;
      by?: string;
      comment?: string;
      until?: string;
      holder?: string;
    };
    IncidentRecord: {
      cluster: string;
      incident:
        | components['schemas']['Incident']
        | components['schemas']['IncidentSummary'];
      changes: components['schemas']['IncidentChange'][];
      affected: {
        entityRef: string;
        owner?: string;
        why: string;
      }[];
      affectedError?: string;
      notes?: components['schemas']['Note'][];
      earlier?: {
        incident: components['schemas']['IncidentSummary'];
        notes: components['schemas']['Note'][];
      }[];
      platformChanges?: components['schemas']['PlatformChange'][];
    };
    PlatformChange: {
      at: string;
      until?: string;
      notBefore?: string;
      text: string;
      objects: components['schemas']['ObjectRef'][];
      objectCount: number;
      count: number;
      manager?: string;
    };
    Note: {
      by: string;
      at: string;
      comment: string;
    };
    IncidentHistory: {
      incidents: ({
        cluster: string;
      } & components['schemas']['IncidentSummary'])[];
      total: number;
    };
    Availability: {
      from: string;
      to: string;
      shares: {
        healthy: number;
        warning: number;
        critical: number;
        unobserved: number;
      };
    };
    IncidentPhase: {
      incidentId: string;
      severity: components['schemas']['Severity'];
      title: string;
      from: string;
      began: 'opened' | 'changed' | 'reopened';
      to?: string;
      ended?: 'resolved' | 'merged';
    };
    Timeline: {
      from: string;
      to: string;
      incidents: components['schemas']['IncidentSummary'][];
      activity: components['schemas']['Activity'][];
      unobserved: {
        from: string;
        to: string;
      }[];
      phases?: components['schemas']['IncidentPhase'][];
      outages?: {
        from: string;
        to?: string;
        error: string;
      }[];
      platformChanges?: components['schemas']['PlatformChange'][];
    };
    FleetFaults: {
      faults: {
        check: string;
        severity: components['schemas']['Severity'];
        title: string;
        runbook: components['schemas']['RunbookLink'];
        clusters: {
          name: string;
          incidentId: string;
          since: string;
          acknowledged?: components['schemas']['Muting'];
          silenced?: components['schemas']['Silenced'];
          incidents?: components['schemas']['IncidentSummary'][];
        }[];
      }[];
    };
    OperatorMatrix: {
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
      unreadable?: {
        cluster: string;
        reason: string;
      }[];
    };
    Facts: {
      version?: string;
      kubernetesVersion?: string;
      distribution?: string;
      nodes?: {
        ready: number;
        total: number;
      };
    };
    Expiry: {
      what: string;
      object?: components['schemas']['ObjectRef'];
      notAfter: string;
      renewsAt?: string;
      overdue?: boolean;
      runbook: components['schemas']['RunbookLink'];
      runbookValues?: {
        [key: string]: string;
      };
    };
    Blocker: {
      object: components['schemas']['ObjectRef'];
      check: string;
      message: string;
      runbook: components['schemas']['RunbookLink'];
      runbookValues?: {
        [key: string]: string;
      };
    };
    Readiness: {
      state: 'ready' | 'blocked' | 'unknown';
      blockers: components['schemas']['Blocker'][];
      blockerCount: number;
      unchecked: string[];
    };
    UpgradeReadiness: {
      target?: string;
    } & components['schemas']['Readiness'];
    Outlook: {
      expiries: components['schemas']['Expiry'][];
      upgrade: components['schemas']['UpgradeReadiness'];
    };
    FleetExpiries: {
      expiries: ({
        cluster: string;
      } & components['schemas']['Expiry'])[];
      total: number;
      unreadable: {
        cluster: string;
        reason: string;
      }[];
    };
    FleetUpgrades: {
      clusters: ({
        upgrade: components['schemas']['UpgradeReadiness'];
      } & components['schemas']['ClusterStatus'])[];
      total: number;
      counts: {
        ready: number;
        blocked: number;
        unknown: number;
      };
    };
    Impact: 'affected' | 'possible' | 'unknown' | 'unproven' | 'unaffected';
    OwnedHealth: {
      clusters: components['schemas']['ClusterSummary'][];
      services: {
        entityRef: string;
        impact: components['schemas']['Impact'];
        cluster?: string;
        incident?: components['schemas']['IncidentSummary'];
      }[];
      servicesError?: string;
    };
    EntityHealth: {
      clusters: {
        cluster: components['schemas']['ClusterSummary'];
        relation: 'self' | 'runs-on';
      }[];
      incidents: {
        cluster: string;
        incident: components['schemas']['IncidentSummary'];
        why: string;
        namespaces?: string[];
      }[];
      possible?: {
        cluster: string;
        incident: components['schemas']['IncidentSummary'];
        why: string;
        namespaces?: string[];
      }[];
      unmatched?: string[];
    };
    TenantTrouble: {
      object: components['schemas']['ObjectRef'];
      check: string;
      title: string;
      explanation: string;
      since: string;
      runbook: components['schemas']['RunbookLink'];
      runbookValues: {
        [key: string]: string;
      };
    };
    NamespaceTroubles: {
      troubles: components['schemas']['TenantTrouble'][];
      total: number;
    };
    UploadDiagnosis: {
      cluster: components['schemas']['ClusterHealth'];
      markdown: string;
    };
    PushReceipt: {
      ticket: string;
      now: number;
    };
    UploadLimits: {
      maxBytes: number;
    };
    Error: {
      error: {
        name: string;
        message: string;
      };
    };
  };
  responses: {
    Error: {
      headers: {
        [name: string]: unknown;
      };
      content: {
        'application/json': components['schemas']['Error'];
      };
    };
  };
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
  listClusters: {
    parameters: {
      query?: {
        search?: components['schemas']['Search'];
        view?: 'summary';
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json':
            | components['schemas']['Report']
            | components['schemas']['SummaryReport'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  getCluster: {
    parameters: {
      query?: {
        view?: 'summary';
      };
      header?: never;
      path: {
        name: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json':
            | components['schemas']['ClusterHealth']
            | components['schemas']['ClusterSummary'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  getClusterObjects: {
    parameters: {
      query?: {
        search?: components['schemas']['Search'];
        table?: components['schemas']['ObjectTableName'];
        sort?: components['schemas']['ObjectColumn'];
        order?: 'asc' | 'desc';
        offset?: components['schemas']['Offset'];
        limit?: components['schemas']['Limit'];
      };
      header?: never;
      path: {
        name: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ClusterObjects'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  getTimeline: {
    parameters: {
      query?: {
        from?: components['schemas']['QueryTime'];
        to?: components['schemas']['QueryTime'];
      };
      header?: never;
      path: {
        name: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Timeline'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  getNamespaceTroubles: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        name: string;
        namespace: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NamespaceTroubles'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  getAvailability: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        name: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Availability'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  listIncidents: {
    parameters: {
      query?: {
        search?: components['schemas']['Search'];
        cluster?: string;
        from?: components['schemas']['QueryTime'];
        to?: components['schemas']['QueryTime'];
        offset?: components['schemas']['Offset'];
        limit?: components['schemas']['Limit'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['IncidentHistory'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  getIncident: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['IncidentRecord'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  acknowledgeIncident: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['AcknowledgementRequest'];
      };
    };
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Muting'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  withdrawAcknowledgement: {
    parameters: {
      query?: {
        holder?: string;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      default: components['responses']['Error'];
    };
  };
  addNote: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          comment: components['schemas']['Comment'];
        };
      };
    };
    responses: {
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Note'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  listFleetFaults: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['FleetFaults'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  getOperatorMatrix: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['OperatorMatrix'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  listExpiries: {
    parameters: {
      query?: {
        cluster?: string;
        search?: components['schemas']['Search'];
        withinDays?: number;
        offset?: components['schemas']['Offset'];
        limit?: components['schemas']['Limit'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['FleetExpiries'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  listUpgrades: {
    parameters: {
      query?: {
        cluster?: string;
        search?: components['schemas']['Search'];
        state?: 'ready' | 'blocked' | 'unknown';
        sort?: 'name' | 'state';
        offset?: components['schemas']['Offset'];
        limit?: components['schemas']['Limit'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['FleetUpgrades'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  getEntityHealth: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        kind: string;
        namespace: string;
        name: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['EntityHealth'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  getOwnedHealth: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['OwnedHealth'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  listSilences: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SilenceList'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  createSilence: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['SilenceRequest'];
      };
    };
    responses: {
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Silence'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  endSilence: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      default: components['responses']['Error'];
    };
  };
  listRunbooks: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RunbookList'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  getRunbook: {
    parameters: {
      query?: {
        incident?: string;
        values?: {
          [key: string]: string;
        };
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Runbook'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  getPushTerms: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        name: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PushReceipt'] & {
            clusterHealth: unknown;
            revision: string;
            staleAfterSeconds?: number;
            intervalSeconds: number;
            maxBytes: number;
            openIncidents?: unknown[];
            deprecatedApis?: unknown[];
          };
        };
      };
      default: components['responses']['Error'];
    };
  };
  push: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        name: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': {
          ticket: string;
          revision: string;
          readingId: string;
          changes?: unknown[];
          observedAt?: number;
          reading?: Record<string, never>;
        };
      };
    };
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PushReceipt'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  diagnose: {
    parameters: {
      query?: {
        name?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/octet-stream': string;
        '*/*': string;
      };
    };
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['UploadDiagnosis'];
        };
      };
      default: components['responses']['Error'];
    };
  };
  getUploadLimits: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['UploadLimits'];
        };
      };
      default: components['responses']['Error'];
    };
  };
}

/** A line fails to compile when the common package's type differs from openapi.yaml. */
export interface Agreements {
  AcknowledgementRequest: Holds<
    Same<
      common.AcknowledgementRequest,
      components['schemas']['AcknowledgementRequest']
    >
  >;
  Activity: Holds<Same<common.Activity, components['schemas']['Activity']>>;
  Availability: Holds<
    Same<common.Availability, components['schemas']['Availability']>
  >;
  Blocker: Holds<Same<common.Blocker, components['schemas']['Blocker']>>;
  CertificateRequestRow: Holds<
    Same<
      common.CertificateRequestRow,
      components['schemas']['CertificateRequestRow']
    >
  >;
  ClusterHealth: Holds<
    Same<common.ClusterHealth, components['schemas']['ClusterHealth']>
  >;
  ClusterObjects: Holds<
    Same<common.ClusterObjects, components['schemas']['ClusterObjects']>
  >;
  ClusterStatus: Holds<
    Same<common.ClusterStatus, components['schemas']['ClusterStatus']>
  >;
  ClusterSummary: Holds<
    Same<common.ClusterSummary, components['schemas']['ClusterSummary']>
  >;
  Coverage: Holds<Same<common.Coverage, components['schemas']['Coverage']>>;
  EntityHealth: Holds<
    Same<common.EntityHealth, components['schemas']['EntityHealth']>
  >;
  EventRow: Holds<Same<common.EventRow, components['schemas']['EventRow']>>;
  Evidence: Holds<Same<common.Evidence, components['schemas']['Evidence']>>;
  Expiry: Holds<Same<common.Expiry, components['schemas']['Expiry']>>;
  Facts: Holds<Same<common.Facts, components['schemas']['Facts']>>;
  FleetExpiries: Holds<
    Same<common.FleetExpiries, components['schemas']['FleetExpiries']>
  >;
  FleetFaults: Holds<
    Same<common.FleetFaults, components['schemas']['FleetFaults']>
  >;
  FleetUpgrades: Holds<
    Same<common.FleetUpgrades, components['schemas']['FleetUpgrades']>
  >;
  Impact: Holds<Same<common.Impact, components['schemas']['Impact']>>;
  Incident: Holds<Same<common.Incident, components['schemas']['Incident']>>;
  IncidentChange: Holds<
    Same<common.IncidentChange, components['schemas']['IncidentChange']>
  >;
  IncidentHistory: Holds<
    Same<common.IncidentHistory, components['schemas']['IncidentHistory']>
  >;
  IncidentPhase: Holds<
    Same<common.IncidentPhase, components['schemas']['IncidentPhase']>
  >;
  IncidentRecord: Holds<
    Same<common.IncidentRecord, components['schemas']['IncidentRecord']>
  >;
  IncidentSummary: Holds<
    Same<common.IncidentSummary, components['schemas']['IncidentSummary']>
  >;
  LeaseRow: Holds<Same<common.LeaseRow, components['schemas']['LeaseRow']>>;
  Muting: Holds<Same<common.Muting, components['schemas']['Muting']>>;
  NamespaceTroubles: Holds<
    Same<common.NamespaceTroubles, components['schemas']['NamespaceTroubles']>
  >;
  Note: Holds<Same<common.Note, components['schemas']['Note']>>;
  ObjectQuery: Holds<
    Same<common.ObjectQuery, components['schemas']['ObjectQuery']>
  >;
  ObjectRef: Holds<Same<common.ObjectRef, components['schemas']['ObjectRef']>>;
  OperatorMatrix: Holds<
    Same<common.OperatorMatrix, components['schemas']['OperatorMatrix']>
  >;
  OperatorRow: Holds<
    Same<common.OperatorRow, components['schemas']['OperatorRow']>
  >;
  Outlook: Holds<Same<common.Outlook, components['schemas']['Outlook']>>;
  OwnedHealth: Holds<
    Same<common.OwnedHealth, components['schemas']['OwnedHealth']>
  >;
  PlatformChange: Holds<
    Same<common.PlatformChange, components['schemas']['PlatformChange']>
  >;
  Readiness: Holds<Same<common.Readiness, components['schemas']['Readiness']>>;
  Report: Holds<Same<common.Report, components['schemas']['Report']>>;
  Runbook: Holds<Same<common.Runbook, components['schemas']['Runbook']>>;
  RunbookLink: Holds<
    Same<common.RunbookLink, components['schemas']['RunbookLink']>
  >;
  RunbookList: Holds<
    Same<common.RunbookList, components['schemas']['RunbookList']>
  >;
  Severity: Holds<Same<common.Severity, components['schemas']['Severity']>>;
  Silence: Holds<Same<common.Silence, components['schemas']['Silence']>>;
  SilenceList: Holds<
    Same<common.SilenceList, components['schemas']['SilenceList']>
  >;
  SilenceRequest: Holds<
    Same<common.SilenceRequest, components['schemas']['SilenceRequest']>
  >;
  Status: Holds<Same<common.Status, components['schemas']['Status']>>;
  Subject: Holds<Same<common.Subject, components['schemas']['Subject']>>;
  SubjectHealth: Holds<
    Same<common.SubjectHealth, components['schemas']['SubjectHealth']>
  >;
  SummaryReport: Holds<
    Same<common.SummaryReport, components['schemas']['SummaryReport']>
  >;
  Symptom: Holds<Same<common.Symptom, components['schemas']['Symptom']>>;
  TenantTrouble: Holds<
    Same<common.TenantTrouble, components['schemas']['TenantTrouble']>
  >;
  Timeline: Holds<Same<common.Timeline, components['schemas']['Timeline']>>;
  Unchecked: Holds<Same<common.Unchecked, components['schemas']['Unchecked']>>;
  UpgradeReadiness: Holds<
    Same<common.UpgradeReadiness, components['schemas']['UpgradeReadiness']>
  >;
  UploadDiagnosis: Holds<
    Same<common.UploadDiagnosis, components['schemas']['UploadDiagnosis']>
  >;
  UploadLimits: Holds<
    Same<common.UploadLimits, components['schemas']['UploadLimits']>
  >;
  WatchedFinding: Holds<
    Same<common.WatchedFinding, components['schemas']['WatchedFinding']>
  >;
}
