import { ClusterSize } from '../ClusterSize';
import { Series } from './Series';
import {
  addressOf,
  condition,
  HOUR,
  imageOf,
  INSTALLED_AT,
  nodeName,
  operatorName,
  prose,
  tag,
  tenantNamespace,
  times,
  timestamp,
  uidOf,
} from './values';

const PODS_PER_DEPLOYMENT = 5;
/** Events last an hour, so there are as many as were written in the last. */
const WARNINGS_PER_NODE = 4;
const NORMAL_EVENTS_PER_NODE = 30;

const CONTAINERS = ['app', 'proxy'].map(name => ({
  name,
  image: imageOf(name),
  env: times(12, index => ({
    name: `SETTING_${index}`,
    value: prose(`${name}${index}`, 4),
  })),
  resources: {
    requests: { cpu: '100m', memory: '256Mi' },
    limits: { memory: '512Mi' },
  },
  volumeMounts: times(4, index => ({
    name: `volume-${index}`,
    mountPath: `/var/run/volume-${index}`,
    readOnly: true,
  })),
  readinessProbe: {
    httpGet: { path: '/ready', port: 8080, scheme: 'HTTP' },
    timeoutSeconds: 1,
    periodSeconds: 10,
    failureThreshold: 3,
  },
  securityContext: {
    capabilities: { drop: ['ALL'] },
    runAsNonRoot: true,
    allowPrivilegeEscalation: false,
  },
}));
const DESCRIPTION = prose('description', 80);
const VOLUMES = times(4, index => ({
  name: `volume-${index}`,
  configMap: { name: `settings-${index}`, defaultMode: 420 },
}));
const RUNNING = {
  phase: 'Running',
  startTime: INSTALLED_AT,
  conditions: [
    'PodReadyToStartContainers',
    'Initialized',
    'Ready',
    'ContainersReady',
    'PodScheduled',
  ].map(type => condition(type, 'True')),
  containerStatuses: CONTAINERS.map(({ name, image, volumeMounts }) => ({
    name,
    image,
    imageID: image,
    volumeMounts,
    ready: true,
    restartCount: 0,
    state: { running: { startedAt: INSTALLED_AT } },
  })),
};

export function namespaces(
  count: number,
  nameOf: (index: number) => string,
): Series {
  const levels = ['audit', 'audit-version', 'warn', 'warn-version'].map(
    each => [
      `pod-security.kubernetes.io/${each}`,
      each.endsWith('version') ? 'latest' : 'restricted',
    ],
  );
  return {
    kind: 'Namespace',
    count,
    identify: index => ({
      name: nameOf(index),
      labels: {
        'kubernetes.io/metadata.name': nameOf(index),
        ...Object.fromEntries(levels),
      },
    }),
    build: index => ({
      metadata: {
        annotations: {
          'openshift.io/description': DESCRIPTION,
          'openshift.io/sa.scc.mcs': `s0:c${index},c5`,
          'openshift.io/sa.scc.supplemental-groups': `${1_000_000_000 + index * 10_000}/10000`,
          'openshift.io/sa.scc.uid-range': `${1_000_000_000 + index * 10_000}/10000`,
        },
      },
      spec: { finalizers: ['kubernetes'] },
      status: { phase: 'Active' },
    }),
  };
}

/** Tenants' namespaces, Deployments and pods, and the events about those. */
export function workloads(size: ClusterSize): Series[] {
  const pod = (index: number) => ({
    namespace: tenantNamespace(index % size.namespaces),
    name: `web-6d4cf56db6-${tag(index)}`,
  });
  const events = (
    type: string,
    count: number,
    reason: string,
    message: (index: number) => string,
  ): Series => ({
    kind: 'Event',
    count,
    everyMs: HOUR,
    identify: index => ({
      namespace: pod(index).namespace,
      name: `${pod(index).name}.${tag(index + count)}`,
      fields: { type },
    }),
    build: (index, at) => ({
      metadata: { creationTimestamp: timestamp(at) },
      involvedObject: {
        kind: 'Pod',
        ...pod(index),
        uid: uidOf(index),
        apiVersion: 'v1',
        resourceVersion: '47000000',
        fieldPath: 'spec.containers{app}',
      },
      reason,
      message: message(index),
      source: { component: 'kubelet', host: nodeName(index % size.nodes) },
      firstTimestamp: timestamp(at),
      lastTimestamp: timestamp(at),
      count: 1,
      type,
      eventTime: null,
      reportingComponent: 'kubelet',
      reportingInstance: nodeName(index % size.nodes),
    }),
  });

  return [
    namespaces(size.namespaces, tenantNamespace),
    namespaces(size.operators, operatorName),
    {
      kind: 'Pod',
      count: size.pods,
      identify: index => ({
        ...pod(index),
        labels: { app: 'web', 'pod-template-hash': '6d4cf56db6' },
        fields: { 'spec.nodeName': nodeName(index % size.nodes) },
      }),
      build: index => ({
        metadata: {
          ownerReferences: [
            {
              apiVersion: 'apps/v1',
              kind: 'ReplicaSet',
              name: 'web-6d4cf56db6',
              uid: uidOf(0),
              controller: true,
            },
          ],
        },
        spec: {
          nodeName: nodeName(index % size.nodes),
          serviceAccountName: 'web',
          containers: CONTAINERS,
          volumes: VOLUMES,
        },
        status: { ...RUNNING, podIP: addressOf(index) },
      }),
    },
    {
      kind: 'Deployment',
      count: Math.ceil(size.pods / PODS_PER_DEPLOYMENT),
      everyMs: HOUR,
      identify: index => ({ ...pod(index), name: `web-${tag(index)}` }),
      build: () => ({
        spec: {
          replicas: PODS_PER_DEPLOYMENT,
          selector: { matchLabels: { app: 'web' } },
          template: {
            metadata: { labels: { app: 'web' } },
            spec: { containers: CONTAINERS, volumes: VOLUMES },
          },
        },
        status: {
          replicas: PODS_PER_DEPLOYMENT,
          readyReplicas: PODS_PER_DEPLOYMENT,
        },
      }),
    },
    events('Warning', WARNINGS_PER_NODE * size.nodes, 'Unhealthy', index => {
      const address = `${addressOf(index)}:8080`;
      return `Readiness probe failed: Get "http://${address}/ready": dial tcp ${address}: connect: connection refused`;
    }),
    events(
      'Normal',
      NORMAL_EVENTS_PER_NODE * size.nodes,
      'Pulled',
      () =>
        `Container image "${CONTAINERS[0].image}" already present on machine`,
    ),
  ];
}
