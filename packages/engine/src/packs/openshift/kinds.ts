import { defineKind, ObjectOf } from '../../core/Kind';
import { conditions, labelSelector, metadata } from '../../core/metadata';
import {
  derived,
  fields,
  flag,
  listOf,
  number,
  optional,
  text,
} from '../../core/shape';

const clusterCrd = { namespaced: false, read: 'watch', crd: true } as const;

export const ClusterOperator = defineKind({
  ...clusterCrd,
  kind: 'ClusterOperator',
  apiVersion: 'config.openshift.io/v1',
  subject: 'operators',
  quotesErrors: true,
  endsWith: { conditions: ['Available', 'Degraded'] },
  shape: fields({
    metadata,
    status: derived(
      status => ({
        ...status,
        relatedObjects: Array.isArray(status.relatedObjects)
          ? status.relatedObjects.filter(
              each => each?.resource === 'namespaces',
            )
          : undefined,
      }),
      fields({
        conditions,
        relatedObjects: listOf(fields({ resource: text, name: text })),
      }),
    ),
  }),
});
export type ClusterOperator = ObjectOf<typeof ClusterOperator>;

export const ClusterVersion = defineKind({
  ...clusterCrd,
  kind: 'ClusterVersion',
  apiVersion: 'config.openshift.io/v1',
  subject: 'operators',
  shape: fields({
    metadata,
    status: fields({
      conditions,
      desired: fields({ version: text }),
      history: listOf(
        fields({
          state: text,
          version: text,
          startedTime: text,
          completionTime: text,
        }),
      ),
    }),
  }),
});

export const MachineConfigPool = defineKind({
  ...clusterCrd,
  kind: 'MachineConfigPool',
  apiVersion: 'machineconfiguration.openshift.io/v1',
  subject: 'nodes',
  shape: fields({
    metadata,
    spec: fields({ paused: flag, nodeSelector: optional(labelSelector) }),
    status: fields({
      conditions,
      machineCount: number,
      updatedMachineCount: number,
    }),
  }),
});
export type MachineConfigPool = ObjectOf<typeof MachineConfigPool>;
