import { conditions, labelSelector, metadata } from './common';
import { derived, fields, flag, listOf, number, optional, text } from './shape';

export const clusterOperator = fields({
  metadata,
  status: derived(
    status => ({
      ...status,
      relatedObjects: Array.isArray(status.relatedObjects)
        ? status.relatedObjects.filter(each => each?.resource === 'namespaces')
        : undefined,
    }),
    fields({
      conditions,
      relatedObjects: listOf(fields({ resource: text, name: text })),
    }),
  ),
});

export const clusterVersion = fields({
  metadata,
  status: fields({
    conditions,
    history: listOf(
      fields({
        state: text,
        version: text,
        startedTime: text,
        completionTime: text,
      }),
    ),
  }),
});

export const machineConfigPool = fields({
  metadata,
  spec: fields({ paused: flag, nodeSelector: optional(labelSelector) }),
  status: fields({
    conditions,
    machineCount: number,
    updatedMachineCount: number,
  }),
});
