export const minutesAgo = minutes =>
  new Date(Date.now() - minutes * 60_000).toISOString();

export const node = { kind: 'Node', name: 'worker-1' };
export const webhook = {
  kind: 'ValidatingWebhookConfiguration',
  name: 'policy',
};
export const csv = {
  kind: 'ClusterServiceVersion',
  namespace: 'operators',
  name: 'etcd.v1',
};

export function incidentSummary(overrides = {}) {
  return {
    id: 'inc-1',
    check: 'node-not-ready',
    severity: 'critical',
    title: 'Node worker-1 is down',
    since: minutesAgo(12),
    runbook: {
      id: 'node-not-ready',
      url: 'http://localhost/cluster-health/runbooks/node-not-ready',
    },
    ...overrides,
  };
}

export function incident(overrides = {}) {
  return {
    ...incidentSummary(),
    explanation: 'The kubelet stopped reporting.',
    cause: node,
    symptoms: [
      {
        object: webhook,
        check: 'webhook-no-backend',
        message: 'No backend',
        causedBy: node,
      },
      {
        object: csv,
        check: 'csv-failed',
        message: 'Install failed',
        causedBy: webhook,
      },
    ],
    symptomCount: 2,
    evidence: [{ text: 'Ready is Unknown', object: node }],
    ...overrides,
  };
}

export const caveats = {
  watching: [
    {
      check: 'csv-failed',
      title: 'CSV etcd.v1 failed',
      since: minutesAgo(180),
    },
  ],
  unchecked: [{ subject: 'cert-manager', reason: 'Grant list on issuers.' }],
};

function clusterStatus(name) {
  return {
    name,
    status: 'healthy',
    observedAt: minutesAgo(0),
    stale: false,
    partial: false,
    subjects: ['operators', 'certificates', 'leases', 'events'].map(
      subject => ({ subject, status: 'healthy', text: 'Fine' }),
    ),
    incidents: [],
  };
}

export function clusterSummary(name, overrides = {}) {
  return {
    ...clusterStatus(name),
    incidentCounts: { critical: 0, warning: 0, info: 0 },
    ...overrides,
  };
}

export function brokenSummary(name, overrides = {}) {
  return clusterSummary(name, {
    status: 'critical',
    incidents: [incidentSummary()],
    incidentCounts: { critical: 1, warning: 0, info: 0 },
    ...overrides,
  });
}

export function clusterHealth(name, overrides = {}) {
  return {
    ...clusterStatus(name),
    status: 'critical',
    incidents: [incident()],
    activity: [],
    coverage: [{ kind: 'Lease', state: 'read' }],
    ...overrides,
  };
}

export function clusterObjects(overrides = {}) {
  const empty = { rows: [], total: 0 };
  return {
    asOf: minutesAgo(0),
    operators: empty,
    certificateRequests: empty,
    leases: empty,
    events: empty,
    ...overrides,
  };
}

export function timeline(overrides = {}) {
  return {
    from: minutesAgo(1440),
    to: minutesAgo(0),
    incidents: [],
    activity: [],
    unobserved: [],
    ...overrides,
  };
}
