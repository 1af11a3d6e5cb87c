import { statusOf } from '@cluster-health/engine';

export const KINDS = [
  'CertificateSigningRequest',
  'ClusterServiceVersion',
  'Event',
  'Lease',
  'Node',
];

/** A diagnosis of one lease, told from others by `name`. */
export function diagnosis(name = 'scheduler', overrides = {}) {
  return {
    id: name,
    check: 'leader-lease-expired',
    severity: 'critical',
    title: `Nobody leads ${name}`,
    explanation: `The lease ${name} has expired.`,
    cause: {
      group: 'coordination.k8s.io',
      kind: 'Lease',
      namespace: 'kube-system',
      name,
    },
    since: '2026-03-01T10:00:00.000Z',
    symptoms: [],
    symptomCount: 0,
    evidence: [{ text: 'Last renewed at 10:00' }],
    runbookId: 'leader-lease-expired',
    runbookValues: { namespace: 'kube-system', name },
    fingerprints: [name],
    impact: { clusterWide: false, namespaces: ['kube-system'], operators: [] },
    ...overrides,
  };
}

/** `forbidden` names the kinds that cannot be read. */
export function verdict(
  incidents = [],
  { forbidden = [], activity = [], watching, unchecked, ...rest } = {},
) {
  const blindSpot = forbidden.includes('Lease')
    ? 'Could not read Lease.'
    : undefined;
  const status = statusOf(incidents, blindSpot !== undefined);
  return {
    status,
    partial: forbidden.length > 0,
    ...(status === 'unknown' && { error: blindSpot }),
    blindSpot,
    incidents,
    watching,
    unchecked,
    activity,
    coverage: KINDS.map(kind => ({
      kind,
      state: forbidden.includes(kind) ? 'forbidden' : 'read',
    })),
    subjects: [
      { subject: 'operators', status: 'healthy', text: '1 installed' },
    ],
    ...rest,
  };
}

export function objects(version = '1.0.0') {
  const none = { rows: [], total: 0 };
  const operator = {
    namespace: 'db',
    name: `pg.v${version}`,
    operator: 'pg',
    version,
    state: 'Succeeded',
  };
  return {
    asOf: '2026-03-01T10:00:00.000Z',
    operators: { rows: [operator], total: 1 },
    certificateRequests: none,
    leases: none,
    events: none,
  };
}
