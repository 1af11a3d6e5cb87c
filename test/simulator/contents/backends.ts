import { platformNamespace } from './platform';
import { Series } from './Series';
import { addressOf, condition, madeAt, nodeName, tag, times } from './values';

const SERVICES = 10;
const LOCAL_APIS = 66;
const AGGREGATED_APIS = 12;

const serviceOf = (index: number) => ({
  namespace: platformNamespace(index % SERVICES),
  name: 'api',
});

/** Webhooks and APIServices, and the Services behind them. */
export function backends(caBundle: string): Series[] {
  const webhooks = (kind: Series['kind'], count: number): Series => ({
    kind,
    count,
    identify: index => ({ name: `component${index}` }),
    build: index => ({
      webhooks: [
        {
          name: `component${index}.example.com`,
          failurePolicy: 'Fail',
          timeoutSeconds: 10,
          sideEffects: 'None',
          admissionReviewVersions: ['v1'],
          clientConfig: {
            service: { ...serviceOf(index), port: 443 },
            caBundle,
          },
          rules: [
            {
              apiGroups: [`component${index}.example.com`],
              apiVersions: ['v1'],
              operations: ['CREATE', 'UPDATE'],
              resources: ['things'],
              scope: '*',
            },
          ],
        },
      ],
    }),
  });
  const ports = [
    { name: 'https', port: 443, targetPort: 8443, protocol: 'TCP' },
  ];

  return [
    webhooks('ValidatingWebhookConfiguration', 10),
    webhooks('MutatingWebhookConfiguration', 2),
    {
      kind: 'APIService',
      count: LOCAL_APIS + AGGREGATED_APIS,
      identify: index => ({
        name: `v1.group${index}.example.com`,
        labels: { 'kube-aggregator.kubernetes.io/automanaged': 'true' },
      }),
      build: index => ({
        spec: {
          group: `group${index}.example.com`,
          version: 'v1',
          ...(index < AGGREGATED_APIS && {
            service: { ...serviceOf(index), port: 443 },
            caBundle,
          }),
        },
        status: {
          conditions: [
            {
              ...condition('Available', 'True', 'Passed', 'all checks passed'),
              lastTransitionTime: madeAt(index),
            },
          ],
        },
      }),
    },
    {
      kind: 'Service',
      count: SERVICES,
      identify: serviceOf,
      build: index => ({
        spec: {
          type: 'ClusterIP',
          clusterIP: addressOf(index),
          selector: { app: 'api' },
          ports,
        },
      }),
    },
    {
      kind: 'EndpointSlice',
      count: SERVICES,
      identify: index => ({
        ...serviceOf(index),
        name: `api-${tag(index)}`,
        labels: { 'kubernetes.io/service-name': 'api' },
      }),
      build: () => ({
        addressType: 'IPv4',
        ports: [{ name: 'https', port: 8443 }],
        endpoints: times(3, each => ({
          addresses: [addressOf(each)],
          conditions: { ready: true, serving: true, terminating: false },
          nodeName: nodeName(each),
          targetRef: { kind: 'Pod', name: `api-${tag(each)}` },
        })),
      }),
    },
  ];
}
