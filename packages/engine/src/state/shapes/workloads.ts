import { conditions, labelSelector, metadata } from './common';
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
} from './shape';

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

export const pod = fields({
  metadata,
  spec: fields({
    nodeName: text,
    nodeSelector: textMap(),
    hostNetwork: flag,
    schedulerName: text,
    priorityClassName: text,
    serviceAccountName: text,
    containers: listOf(container),
    initContainers: listOf(container),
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
});

/** Deployments, DaemonSets, StatefulSets and Jobs. */
export const workload = fields({
  metadata,
  spec: fields({
    replicas: number,
    selector: labelSelector,
    template: fields({
      metadata: fields({ labels: textMap() }),
      spec: fields({
        priorityClassName: text,
        serviceAccountName: text,
        initContainers: listOf(fields({ name: text, image: text })),
      }),
    }),
  }),
  status: fields({
    conditions,
    replicas: number,
    readyReplicas: number,
    desiredNumberScheduled: number,
    numberReady: number,
  }),
});

export const podDisruptionBudget = fields({
  metadata,
  spec: fields({ selector: optional(labelSelector) }),
  status: fields({
    disruptionsAllowed: number,
    currentHealthy: number,
    desiredHealthy: number,
  }),
});
