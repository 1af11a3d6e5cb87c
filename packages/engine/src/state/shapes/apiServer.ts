import {
  authorities,
  conditions,
  labelSelector,
  metadata,
  serviceReference,
  withAuthorities,
} from './common';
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
} from './shape';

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
  matchConditions: listOf(fields({ name: text })),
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

export const webhookConfiguration = fields({
  metadata,
  webhooks: listOf(webhook),
});

export const apiService = fields({
  metadata,
  spec: withAuthorities(
    fields({
      service: optional(serviceReference),
      insecureSkipTLSVerify: flag,
      authorities,
    }),
  ),
  status: fields({ conditions }),
});

export const customResourceDefinition = fields({
  metadata,
  spec: fields({
    group: text,
    names: fields({ kind: text }),
    versions: listOf(fields({ name: text, served: flag })),
    conversion: fields({ strategy: text, webhook: fields({ clientConfig }) }),
  }),
  status: fields({ storedVersions: texts }),
});

export const service = fields({
  metadata,
  spec: fields({
    type: text,
    selector: textMap(),
    ports: listOf(fields({ name: text, port: number, targetPort: port })),
  }),
});

const targetRef = fields({ kind: text, name: text });

export const endpointSlice = fields({
  metadata,
  endpoints: listOf(
    fields({ conditions: fields({ ready: flag }), nodeName: text, targetRef }),
  ),
  ports: listOf(fields({ name: text, port: number })),
});

export const endpoints = fields({
  metadata,
  subsets: listOf(
    fields({ addresses: listOf(fields({ nodeName: text, targetRef })) }),
  ),
});

export const networkPolicy = fields({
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
});
