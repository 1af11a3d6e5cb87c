import { defineKind, ObjectOf } from '../../core/Kind';
import { conditions, metadata, metadataWith } from '../../core/metadata';
import {
  commonText,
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
} from '../../core/shape';
import { readCaBundle, readRequest } from './x509';

// Heartbeat times are left out, so that a routine status report is no change.
export const Node = defineKind({
  kind: 'Node',
  apiVersion: 'v1',
  namespaced: false,
  read: 'watch',
  knownBy: ['status.nodeInfo', 'status.daemonEndpoints'],
  pageSize: 100,
  subject: 'nodes',
  endsWith: { conditions: ['Ready'] },
  shape: fields({
    metadata: metadataWith(
      /^(machineconfiguration\.openshift\.io\/(currentConfig|desiredConfig|currentImage|desiredImage|desiredDrain|lastAppliedDrain|reason|state)|weave\.works\/kured-reboot-in-progress)$/,
    ),
    spec: fields({
      unschedulable: flag,
      taints: listOf(
        fields({ key: text, value: text, effect: text, timeAdded: text }),
      ),
    }),
    status: fields({
      conditions,
      addresses: listOf(fields({ address: text })),
      nodeInfo: fields({ kubeletVersion: text }),
    }),
  }),
});
export type Node = ObjectOf<typeof Node>;

export const Namespace = defineKind({
  kind: 'Namespace',
  apiVersion: 'v1',
  namespaced: false,
  read: 'watch',
  knownBy: ['spec.finalizers'],
  subject: 'apiServer',
  quotesErrors: true,
  inManifests: true,
  endsWith: { phases: ['Active', 'Terminating'] },
  shape: fields({
    metadata,
    status: fields({ phase: text, conditions }),
  }),
});
export type Namespace = ObjectOf<typeof Namespace>;

export const Lease = defineKind({
  kind: 'Lease',
  apiVersion: 'coordination.k8s.io/v1',
  read: 'watch',
  knownBy: ['spec.renewTime', 'spec.leaseDurationSeconds'],
  subject: 'leases',
  shape: fields({
    metadata,
    spec: fields({
      holderIdentity: text,
      leaseDurationSeconds: number,
      leaseTransitions: number,
      acquireTime: text,
      renewTime: text,
    }),
  }),
});
export type Lease = ObjectOf<typeof Lease>;

export const CertificateSigningRequest = defineKind({
  kind: 'CertificateSigningRequest',
  apiVersion: 'certificates.k8s.io/v1',
  namespaced: false,
  read: 'watch',
  knownBy: ['spec.request'],
  subject: 'certificates',
  shortName: 'csr',
  shape: fields({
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
      status =>
        status.certificate
          ? {
              ...status,
              issued: true,
              notAfter: readCaBundle(text(status.certificate) ?? '')[0]
                ?.notAfter,
            }
          : status,
      fields({
        issued: flag,
        notAfter: text,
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
  }),
});
export type CertificateSigningRequest = ObjectOf<
  typeof CertificateSigningRequest
>;

/** Both APIs' views of an Event, from old and new writers, in the old core form. */
export const Event = defineKind(
  {
    kind: 'Event',
    apiVersion: 'v1',
    otherGroups: ['events.k8s.io'],
    read: 'watch',
    knownBy: ['involvedObject', 'regarding'],
    selector: { fields: { type: 'Warning' } },
    subject: 'events',
    shape: derived(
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
          reportingComponent:
            source.reportingComponent ||
            source.reportingController ||
            (isRecord(source.source) ? source.source.component : undefined),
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
          kind: commonText,
          namespace: commonText,
          name: text,
        }),
        reportingComponent: text,
        count: number,
        inSeries: flag,
        firstTimestamp: text,
        lastTimestamp: text,
      }),
    ),
  },
  {
    keep: event => event.type === 'Warning',
  },
);
export type Event = ObjectOf<typeof Event>;

const rbac = {
  apiVersion: 'rbac.authorization.k8s.io/v1',
  read: 'follow',
} as const;

const role = fields({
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

export const Role = defineKind({ ...rbac, kind: 'Role', shape: role });
export type Role = ObjectOf<typeof Role>;

export const ClusterRole = defineKind({
  ...rbac,
  kind: 'ClusterRole',
  namespaced: false,
  shape: role,
});
export type ClusterRole = ObjectOf<typeof ClusterRole>;

const roleBinding = fields({
  metadata,
  roleRef: fields({ kind: text, name: text }),
  subjects: listOf(fields({ kind: text, name: text, namespace: text })),
});

export const RoleBinding = defineKind({
  ...rbac,
  kind: 'RoleBinding',
  shape: roleBinding,
});
export type RoleBinding = ObjectOf<typeof RoleBinding>;

export const ClusterRoleBinding = defineKind({
  ...rbac,
  kind: 'ClusterRoleBinding',
  namespaced: false,
  shape: roleBinding,
});
export type ClusterRoleBinding = ObjectOf<typeof ClusterRoleBinding>;
