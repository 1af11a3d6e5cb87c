import { defineKind, ObjectOf } from '../../core/Kind';
import {
  conditions,
  labelSelector,
  metadata,
  metadataWith,
} from '../../core/metadata';
import { conditionOf, createdAt } from '../../core/objects';
import {
  derived,
  fields,
  flag,
  listOf,
  message,
  number,
  optional,
  text,
  textMap,
  texts,
} from '../../core/shape';
import { isWithin, MINUTE, timeOf } from '../../core/time';

const START_UP = 2 * MINUTE;
const FLAGS_READ = /^--(cluster-signing-[a-z-]*file|controllers)=/;

const container = derived(
  source => ({
    ...source,
    args: [...texts(source.command), ...texts(source.args)].filter(each =>
      FLAGS_READ.test(each),
    ),
  }),
  fields({
    name: text,
    image: text,
    args: texts,
    resources: fields({ limits: fields({ cpu: text, memory: text }) }),
  }),
);

const claimSource = fields({
  persistentVolumeClaim: fields({ claimName: text }),
});

/** Other volumes are dropped. */
function claimVolume(value: unknown) {
  const volume = claimSource(value);
  return volume.persistentVolumeClaim.claimName ? volume : undefined;
}

const containerState = fields({
  waiting: optional(fields({ reason: text, message })),
  running: optional(fields({ startedAt: text })),
  terminated: optional(
    fields({
      reason: text,
      message,
      exitCode: number,
      startedAt: text,
      finishedAt: text,
    }),
  ),
});

const containerStatus = fields({
  name: text,
  image: text,
  ready: flag,
  restartCount: number,
  state: containerState,
  lastState: containerState,
});
export type ContainerStatus = ReturnType<typeof containerStatus>;

export const Pod = defineKind(
  {
    kind: 'Pod',
    apiVersion: 'v1',
    read: 'follow',
    knownBy: ['spec.containers'],
    canFail: true,
    pageSize: 250,
    // The kubelet keeps warning of a pod that runs badly. One that waits may be silent.
    sampleWhere: { 'status.phase': 'Pending' },
    subject: 'workloads',
    endsWith: {
      phases: ['Pending', 'Running', 'Succeeded', 'Failed', 'Unknown'],
    },
    shape: fields({
      metadata: metadataWith(
        /^(olm\.operatorGroup|karpenter\.sh\/do-not-disrupt)$/,
      ),
      spec: fields({
        nodeName: text,
        nodeSelector: textMap(),
        hostNetwork: flag,
        schedulerName: text,
        priorityClassName: text,
        serviceAccountName: text,
        containers: listOf(container),
        initContainers: listOf(container),
        volumes: listOf(claimVolume),
      }),
      status: fields({
        phase: text,
        reason: text,
        message,
        startTime: text,
        conditions,
        containerStatuses: listOf(containerStatus),
        initContainerStatuses: listOf(containerStatus),
      }),
    }),
  },
  {
    unwell: (pod, now) =>
      !conditionOf(pod, 'Ready', 'True') &&
      !['Succeeded', 'Failed'].includes(pod.status.phase ?? '') &&
      !isWithin(timeOf(pod.status.startTime) ?? createdAt(pod), START_UP, now),
  },
);
export type Pod = ObjectOf<typeof Pod>;

/** Deployments, DaemonSets, StatefulSets and Jobs. */
const workload = fields({
  metadata,
  spec: fields({
    replicas: number,
    selector: labelSelector,
    template: fields({
      metadata: fields({ labels: textMap() }),
      spec: fields({
        priorityClassName: text,
        serviceAccountName: text,
        nodeSelector: textMap(),
        initContainers: listOf(fields({ name: text, image: text })),
        containers: listOf(fields({ name: text, image: text })),
        tolerations: listOf(
          fields({ key: text, operator: text, value: text, effect: text }),
        ),
      }),
    }),
  }),
  status: fields({
    conditions,
    replicas: number,
    readyReplicas: number,
    desiredNumberScheduled: number,
    numberReady: number,
    currentNumberScheduled: number,
    active: number,
  }),
});

function appsKind<const N extends string>(kind: N, knownBy: string) {
  return defineKind({
    kind,
    apiVersion: 'apps/v1',
    read: 'follow',
    knownBy: [knownBy],
    canFail: true,
    subject: 'workloads',
    shape: workload,
  });
}

export const Deployment = appsKind('Deployment', 'spec.strategy');
export type Deployment = ObjectOf<typeof Deployment>;

export const DaemonSet = appsKind('DaemonSet', 'status.desiredNumberScheduled');
export type DaemonSet = ObjectOf<typeof DaemonSet>;

export const StatefulSet = appsKind('StatefulSet', 'spec.podManagementPolicy');
export type StatefulSet = ObjectOf<typeof StatefulSet>;

export const Job = defineKind({
  kind: 'Job',
  apiVersion: 'batch/v1',
  read: 'follow',
  knownBy: ['spec.backoffLimit'],
  canFail: true,
  shape: workload,
});
export type Job = ObjectOf<typeof Job>;

export const PodDisruptionBudget = defineKind({
  kind: 'PodDisruptionBudget',
  apiVersion: 'policy/v1',
  read: 'poll',
  knownBy: ['status.disruptionsAllowed'],
  shape: fields({
    metadata,
    spec: fields({
      selector: optional(labelSelector),
      unhealthyPodEvictionPolicy: text,
    }),
    status: fields({
      conditions,
      disruptionsAllowed: number,
      currentHealthy: number,
      desiredHealthy: number,
      expectedPods: number,
    }),
  }),
});
export type PodDisruptionBudget = ObjectOf<typeof PodDisruptionBudget>;
