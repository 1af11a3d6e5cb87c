import { ClusterSize } from '../ClusterSize';
import { Body, Series } from './Series';
import { condition, MINUTE, tag, tenantNamespace, timestamp } from './values';

const LOST_NODES = 10;
const PODS_ON_EACH = 10;
const REFUSED_WORKLOADS = 500;
const POLICY = { namespace: 'policy', name: 'policy' };
const LABELS = { app: 'policy' };
const REFUSAL =
  'Internal error occurred: failed calling webhook "policy.example.com": failed to call webhook: Post "https://policy.policy.svc:443/validate?timeout=10s": no endpoints available for service "policy"';

/** Objects that are written all at once. Those of the same `id` take each other's place. */
export interface Overlay {
  id: string;
  series: Series;
  /** The slot of a generated object that each replaces. */
  slotOf?(index: number): number;
  /** That object is no longer written again. */
  freezes?: boolean;
}

/** The kubelet dates a condition anew when its status changes. */
function readySince(body: Body, lastTransitionTime: string): Body {
  const status = body.status as { conditions: { type: string }[] } | undefined;
  const conditions = status?.conditions.map(each =>
    each.type === 'Ready' ? { ...each, lastTransitionTime } : each,
  );
  return status ? { ...body, status: { ...status, conditions } } : body;
}

/** The first nodes fall silent, with their leases and some of their pods. */
function lostNodes(
  contents: readonly Series[],
  size: ClusterSize,
  lostAt?: number,
): Overlay[] {
  const replace = (
    kind: string,
    count: number,
    spoil: (body: Body, since: string) => Body,
    slotOf = (index: number) => index,
  ): Overlay => {
    const base = contents.find(each => each.kind === kind)!;
    const build = (index: number, at: number) => {
      const body = base.build(slotOf(index), lostAt ?? at);
      return lostAt
        ? spoil(body, timestamp(lostAt + MINUTE))
        : readySince(body, timestamp(at));
    };
    const identify = (index: number) => base.identify(slotOf(index));
    const series = { kind, count, identify, build };
    return { id: 'lost', series, slotOf, freezes: Boolean(lostAt) };
  };
  const unready =
    (
      ...state: [status: 'False' | 'Unknown', reason?: string, message?: string]
    ) =>
    (body: Body, since: string) => ({
      ...body,
      status: {
        ...(body.status as object),
        conditions: [
          { ...condition('Ready', ...state), lastTransitionTime: since },
        ],
      },
    });
  const silent = 'Kubelet stopped posting node status.';
  return [
    replace('Lease', LOST_NODES, body => body),
    replace(
      'Node',
      LOST_NODES,
      unready('Unknown', 'NodeStatusUnknown', silent),
    ),
    replace(
      'Pod',
      LOST_NODES * PODS_ON_EACH,
      unready('False'),
      index =>
        (index % LOST_NODES) + size.nodes * Math.floor(index / LOST_NODES),
    ),
  ];
}

/** A webhook that fails closed. It has been without a backend since `downAt`, if that is given. */
function policyWebhook(downAt?: number): Overlay[] {
  const one = (kind: string, identity: object, body: Body): Overlay => ({
    id: 'policy',
    series: {
      kind,
      count: 1,
      identify: () => ({ ...POLICY, ...identity }),
      build: () => body,
    },
  });
  const replicas = downAt ? 0 : 1;
  const changed = {
    'endpoints.kubernetes.io/last-change-trigger-time': timestamp(
      downAt ?? Date.now(),
    ),
  };
  return [
    one('Service', {}, { spec: { selector: LABELS, ports: [{ port: 443 }] } }),
    one(
      'Deployment',
      {},
      {
        spec: {
          replicas,
          selector: { matchLabels: LABELS },
          template: { metadata: { labels: LABELS } },
        },
        status: { replicas, readyReplicas: replicas },
      },
    ),
    one(
      'EndpointSlice',
      { labels: { 'kubernetes.io/service-name': 'policy' } },
      {
        metadata: { annotations: changed },
        endpoints: downAt ? [] : [{ conditions: { ready: true } }],
      },
    ),
    one(
      'ValidatingWebhookConfiguration',
      { namespace: undefined },
      {
        webhooks: [
          {
            name: 'policy.example.com',
            failurePolicy: 'Fail',
            clientConfig: { service: { ...POLICY, port: 443 } },
            rules: [
              {
                apiGroups: [''],
                apiVersions: ['v1'],
                operations: ['CREATE'],
                resources: ['pods'],
              },
            ],
            namespaceSelector: {
              matchExpressions: [
                {
                  key: 'kubernetes.io/metadata.name',
                  operator: 'NotIn',
                  values: ['policy'],
                },
              ],
            },
          },
        ],
      },
    ),
  ];
}

/** Deployments whose pods that webhook refuses. Their Events outlast the repair. */
function refusedWorkloads(size: ClusterSize, downAt?: number): Overlay[] {
  const workload = (index: number) => ({
    namespace: tenantNamespace(index % size.namespaces),
    name: `shop-${tag(index)}`,
  });
  const since = timestamp((downAt ?? 0) + MINUTE);
  const refused = {
    ...condition('ReplicaFailure', 'True', 'FailedCreate', REFUSAL),
    lastTransitionTime: since,
  };
  const deployments: Series = {
    kind: 'Deployment',
    count: REFUSED_WORKLOADS,
    identify: workload,
    build: index => ({
      spec: {
        replicas: 1,
        selector: { matchLabels: { app: workload(index).name } },
      },
      status: downAt
        ? { conditions: [refused] }
        : { replicas: 1, readyReplicas: 1, availableReplicas: 1 },
    }),
  };
  const events: Series = {
    kind: 'Event',
    count: REFUSED_WORKLOADS,
    identify: index => ({
      namespace: workload(index).namespace,
      name: `${workload(index).name}-6d4cf56db6.${tag(index)}`,
      fields: { type: 'Warning' },
    }),
    build: (index, at) => ({
      type: 'Warning',
      reason: 'FailedCreate',
      message: `Error creating: ${REFUSAL}`,
      involvedObject: {
        apiVersion: 'apps/v1',
        kind: 'ReplicaSet',
        namespace: workload(index).namespace,
        name: `${workload(index).name}-6d4cf56db6`,
      },
      source: { component: 'replicaset-controller' },
      count: 17,
      firstTimestamp: since,
      lastTimestamp: timestamp(at),
    }),
  };
  return (downAt ? [deployments, events] : [deployments]).map(series => ({
    id: 'refused',
    series,
  }));
}

/**
 * One bad rollout, or its repair: a dead webhook that fails closed, 10 lost
 * nodes with 100 pods, and 500 FailedCreate Events. It is dated before every
 * grace period.
 */
export function outageOf(
  contents: readonly Series[],
  size: ClusterSize,
  { repaired }: { repaired: boolean },
): Overlay[] {
  const at = repaired ? undefined : Date.now() - 30 * MINUTE;
  return [
    ...policyWebhook(at),
    ...lostNodes(contents, size, at && at + 10 * MINUTE),
    ...refusedWorkloads(size, at),
  ];
}
