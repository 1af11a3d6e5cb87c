import { defineKind, Kind, ObjectOf } from '../../core/Kind';
import {
  conditions,
  labelSelector,
  metadata,
  metadataWith,
} from '../../core/metadata';
import {
  fields,
  flag,
  listOf,
  number,
  optional,
  port,
  text,
  textMap,
  texts,
} from '../../core/shape';
import { authorities, serviceReference, withAuthorities } from './backend';

const LAST_CHANGE = /^endpoints\.kubernetes\.io\/last-change-trigger-time$/;

const clientConfig = withAuthorities(
  fields({ service: optional(serviceReference), authorities }),
);
export type ClientConfig = ReturnType<typeof clientConfig>;

const webhook = fields({
  name: text,
  failurePolicy: text,
  timeoutSeconds: number,
  clientConfig,
  namespaceSelector: labelSelector,
  objectSelector: labelSelector,

  rules: listOf(
    fields({
      apiGroups: texts,
      operations: texts,
      resources: texts,
      scope: text,
    }),
  ),
});
export type Webhook = ReturnType<typeof webhook>;

const webhookConfiguration = {
  apiVersion: 'admissionregistration.k8s.io/v1',
  namespaced: false,
  read: 'watch',
  subject: 'apiServer',
  inManifests: true,
  shape: fields({ metadata, webhooks: listOf(webhook) }),
} as const;

export const ValidatingWebhookConfiguration = defineKind({
  ...webhookConfiguration,
  kind: 'ValidatingWebhookConfiguration',
  knownBy: ['webhooks.0.clientConfig'],
});

export const MutatingWebhookConfiguration = defineKind({
  ...webhookConfiguration,
  kind: 'MutatingWebhookConfiguration',
  knownBy: ['webhooks.0.reinvocationPolicy'],
});

export type WebhookConfiguration = ObjectOf<
  typeof ValidatingWebhookConfiguration | typeof MutatingWebhookConfiguration
>;
export const WEBHOOK_KINDS: readonly Kind<WebhookConfiguration>[] = [
  ValidatingWebhookConfiguration,
  MutatingWebhookConfiguration,
];

export const APIService = defineKind({
  kind: 'APIService',
  apiVersion: 'apiregistration.k8s.io/v1',
  namespaced: false,
  read: 'watch',
  knownBy: ['spec.groupPriorityMinimum'],
  subject: 'apiServer',
  inManifests: true,
  endsWith: { conditions: ['Available'] },
  shape: fields({
    metadata,
    spec: withAuthorities(
      fields({
        service: optional(serviceReference),
        insecureSkipTLSVerify: flag,
        authorities,
      }),
    ),
    status: fields({ conditions }),
  }),
});
export type APIService = ObjectOf<typeof APIService>;

export const CustomResourceDefinition = defineKind({
  kind: 'CustomResourceDefinition',
  apiVersion: 'apiextensions.k8s.io/v1',
  namespaced: false,
  read: 'follow',
  canFail: true,
  pageSize: 20,
  shape: fields({
    metadata,
    spec: fields({
      group: text,
      names: fields({ kind: text }),
      versions: listOf(fields({ name: text, served: flag })),
      conversion: fields({ strategy: text, webhook: fields({ clientConfig }) }),
    }),
    status: fields({ conditions }),
  }),
});
export type CustomResourceDefinition = ObjectOf<
  typeof CustomResourceDefinition
>;

/** The `status.loadBalancer` of a Service or an Ingress. */
export const loadBalancer = optional(
  fields({ ingress: listOf(fields({ ip: text, hostname: text })) }),
);

export const Service = defineKind(
  {
    kind: 'Service',
    apiVersion: 'v1',
    read: 'poll',
    knownBy: ['spec.sessionAffinity', 'spec.clusterIP'],
    subject: 'apiServer',
    shape: fields({
      metadata: metadataWith(/^metallb\.(io|universe\.tf)\/address-pool$/),
      spec: fields({
        type: text,
        clusterIP: text,
        externalIPs: texts,
        selector: textMap(),
        ports: listOf(fields({ name: text, port: number, targetPort: port })),
      }),
      status: fields({ loadBalancer }),
    }),
  },
  {
    // It waits for a load balancer, and has no address of its own choosing.
    unwell: ({ metadata: { deletionTimestamp }, spec, status }) =>
      spec.type === 'LoadBalancer' &&
      status.loadBalancer?.ingress.length === 0 &&
      !spec.externalIPs.length &&
      !deletionTimestamp,
  },
);
export type Service = ObjectOf<typeof Service>;

const targetRef = fields({ kind: text, name: text });

export const EndpointSlice = defineKind({
  kind: 'EndpointSlice',
  apiVersion: 'discovery.k8s.io/v1',
  read: 'follow',
  knownBy: ['addressType'],
  subject: 'apiServer',
  shape: fields({
    metadata: metadataWith(LAST_CHANGE),
    endpoints: listOf(
      fields({
        conditions: fields({ ready: flag }),
        nodeName: text,
        targetRef,
      }),
    ),
    ports: listOf(fields({ name: text, port: number })),
  }),
});
export type EndpointSlice = ObjectOf<typeof EndpointSlice>;

export const Endpoints = defineKind({
  kind: 'Endpoints',
  apiVersion: 'v1',
  plural: 'endpoints',
  read: 'file',
  knownBy: ['subsets'],
  shape: fields({
    metadata: metadataWith(LAST_CHANGE),
    subsets: listOf(
      fields({ addresses: listOf(fields({ nodeName: text, targetRef })) }),
    ),
  }),
});

export const NetworkPolicy = defineKind({
  kind: 'NetworkPolicy',
  apiVersion: 'networking.k8s.io/v1',
  read: 'follow',
  shape: fields({
    metadata,
    spec: fields({
      podSelector: labelSelector,
      policyTypes: texts,
      ingress: listOf(
        fields({
          ports: listOf(fields({ port, endPort: number })),
          from: listOf(fields({ ipBlock: optional(fields({ cidr: text })) })),
        }),
      ),
    }),
  }),
});
export type NetworkPolicy = ObjectOf<typeof NetworkPolicy>;
