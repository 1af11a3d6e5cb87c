import { conditions, metadata } from './common';
import {
  derived,
  fields,
  flag,
  isRecord,
  listOf,
  message,
  number,
  optional,
  text,
  texts,
} from './shape';
import { readRequest } from './x509';

// Heartbeat times are left out, so that a routine status report is no change.
export const node = fields({
  metadata,
  spec: fields({
    unschedulable: flag,
    taints: listOf(
      fields({ key: text, value: text, effect: text, timeAdded: text }),
    ),
  }),
  status: fields({ conditions, addresses: listOf(fields({ address: text })) }),
});

export const namespace = fields({
  metadata,
  status: fields({ phase: text, conditions }),
});

export const lease = fields({
  metadata,
  spec: fields({
    holderIdentity: text,
    leaseDurationSeconds: number,
    leaseTransitions: number,
    acquireTime: text,
    renewTime: text,
  }),
});

export const certificateSigningRequest = fields({
  metadata,
  spec: derived(
    spec =>
      typeof spec.request === 'string'
        ? { ...spec, requested: readRequest(spec.request) }
        : spec,
    fields({
      signerName: text,
      username: text,
      groups: texts,
      requested: optional(
        fields({ commonName: text, organizations: texts, names: texts }),
      ),
    }),
  ),
  status: derived(
    status => (status.certificate ? { ...status, issued: true } : status),
    fields({
      issued: flag,
      conditions: listOf(
        fields({
          type: text,
          status: text,
          reason: text,
          message,
          lastUpdateTime: text,
        }),
      ),
    }),
  ),
});

/** Both APIs' views of an Event, from old and new writers, in the old core form. */
export const event = derived(
  source => {
    const series = isRecord(source.series) ? source.series : {};
    const created = isRecord(source.metadata)
      ? source.metadata.creationTimestamp
      : undefined;
    return {
      metadata: source.metadata,
      type: source.type,
      reason: source.reason,
      message: source.message ?? source.note,
      involvedObject: source.involvedObject ?? source.regarding,
      count: series.count ?? source.count ?? source.deprecatedCount,
      inSeries: source.inSeries ?? (isRecord(source.series) || undefined),
      firstTimestamp:
        source.firstTimestamp ??
        source.deprecatedFirstTimestamp ??
        source.eventTime ??
        created,
      lastTimestamp:
        series.lastObservedTime ??
        source.lastTimestamp ??
        source.deprecatedLastTimestamp ??
        source.eventTime ??
        created,
    };
  },
  fields({
    metadata,
    type: text,
    reason: text,
    message,
    involvedObject: fields({
      apiVersion: text,
      kind: text,
      namespace: text,
      name: text,
    }),
    count: number,
    inSeries: flag,
    firstTimestamp: text,
    lastTimestamp: text,
  }),
);

export const role = fields({
  metadata,
  rules: listOf(
    fields({
      apiGroups: texts,
      resources: texts,
      resourceNames: texts,
      verbs: texts,
    }),
  ),
});

export const roleBinding = fields({
  metadata,
  roleRef: fields({ kind: text, name: text }),
  subjects: listOf(fields({ kind: text, name: text, namespace: text })),
});
