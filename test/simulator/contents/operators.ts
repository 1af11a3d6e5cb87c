import { ClusterSize } from '../ClusterSize';
import { Body, Series } from './Series';
import {
  condition,
  imageOf,
  INSTALLED_AT,
  madeAt,
  MINUTE,
  noise,
  operatorName,
  prose,
  tenantNamespace,
  times,
  timestamp,
} from './values';

const CATALOGS = 4;
const MARKETPLACE = 'openshift-marketplace';
const OWNED_KINDS = 6;
const HISTORY = [
  ['Pending', 'RequirementsUnknown', 'requirements not yet checked'],
  [
    'Pending',
    'RequirementsNotMet',
    "one or more requirements couldn't be found",
  ],
  [
    'InstallReady',
    'AllRequirementsMet',
    'all requirements found, attempting install',
  ],
  [
    'Installing',
    'InstallSucceeded',
    'waiting for install components to report healthy',
  ],
  [
    'Installing',
    'InstallWaiting',
    'installing: waiting for deployment to become ready',
  ],
  [
    'Succeeded',
    'InstallSucceeded',
    'install strategy completed with no errors',
  ],
].map(([phase, reason, message]) => ({
  phase,
  reason,
  message,
  lastTransitionTime: INSTALLED_AT,
  lastUpdateTime: INSTALLED_AT,
}));

const csvName = (index: number) => `${operatorName(index)}.v2.${index}.1`;
const crdName = (index: number, kind: number) =>
  `things${kind}.product${index}.example.com`;

/** About 100 KB, nearly all of it descriptions, examples, rules and an icon. */
function csvOf(index: number): Body & { status: object } {
  const name = operatorName(index);
  const rules = times(40, each => ({
    apiGroups: [`group${each}.example.com`],
    resources: [`things${each}`, `things${each}/status`],
    verbs: ['create', 'delete', 'get', 'list', 'patch', 'update', 'watch'],
  }));
  const owned = times(OWNED_KINDS, kind => ({
    name: crdName(index, kind),
    kind: `Thing${kind}`,
    version: 'v1',
    specDescriptors: times(30, each => ({
      path: `settings.option${each}`,
      displayName: `Option ${each}`,
      description: prose(`${name}${kind}/${each}`, 18),
      'x-descriptors': ['urn:alm:descriptor:com.tectonic.ui:text'],
    })),
  }));
  const template = {
    metadata: { labels: { app: name } },
    spec: {
      serviceAccountName: name,
      containers: [{ name: 'manager', image: imageOf(name) }],
    },
  };
  return {
    metadata: {
      annotations: {
        'alm-examples': JSON.stringify(
          times(OWNED_KINDS, kind => ({
            kind: `Thing${kind}`,
            spec: prose(`${name}${kind}`, 250),
          })),
        ),
        'olm.operatorGroup': 'global',
        'olm.operatorNamespace': name,
      },
    },
    spec: {
      displayName: name,
      version: `2.${index}.1`,
      replaces: `${name}.v2.${index}.0`,
      description: prose(name, 1000),
      icon: [
        { mediatype: 'image/png', base64data: noise(name, 12_000, 'base64') },
      ],
      installModes: [
        'OwnNamespace',
        'SingleNamespace',
        'MultiNamespace',
        'AllNamespaces',
      ].map(type => ({ type, supported: true })),
      customresourcedefinitions: { owned },
      install: {
        strategy: 'deployment',
        spec: {
          clusterPermissions: [{ serviceAccountName: name, rules }],
          deployments: [{ name, spec: { replicas: 1, template } }],
        },
      },
      relatedImages: times(20, each => ({
        name: `operand-${each}`,
        image: imageOf(`${name}-${each}`),
      })),
    },
    status: {
      ...HISTORY.at(-1),
      conditions: HISTORY.map((each, step) => ({
        ...each,
        lastTransitionTime: madeAt(10 * index + step),
      })),
      requirementStatus: [
        ...owned.map(each => ({
          group: 'apiextensions.k8s.io',
          kind: 'CustomResourceDefinition',
          name: each.name,
          status: 'Present',
          message: 'CRD is present and Established condition is true',
        })),
        {
          group: '',
          kind: 'ServiceAccount',
          name,
          status: 'Present',
          message: '',
          dependents: rules.map(rule => ({
            kind: 'PolicyRule',
            status: 'Satisfied',
            message: `cluster rule:${JSON.stringify(rule)}`,
          })),
        },
      ],
    },
  };
}

/** Operators that OLM has installed for all namespaces, so that each namespace has a copy of each CSV. */
export function operators(size: ClusterSize): Series[] {
  const count = size.operators;
  const csvs = times(count, csvOf);
  const each = (
    kind: Series['kind'],
    nameOf: (index: number) => string,
    build: Series['build'],
  ): Series => ({
    kind,
    count,
    identify: index => ({
      namespace: operatorName(index),
      name: nameOf(index),
    }),
    build,
  });

  return [
    each('ClusterServiceVersion', csvName, index => csvs[index]),
    {
      kind: 'ClusterServiceVersion',
      count: count * size.namespaces,
      identify: index => ({
        namespace: tenantNamespace(Math.floor(index / count)),
        name: csvName(index % count),
        labels: { 'olm.copiedFrom': operatorName(index % count) },
      }),
      build: index => ({
        ...csvs[index % count],
        status: { ...csvs[index % count].status, reason: 'Copied' },
      }),
    },
    each(
      'OperatorGroup',
      () => 'global',
      () => ({
        spec: { upgradeStrategy: 'Default' },
        status: { namespaces: [''], lastUpdated: INSTALLED_AT },
      }),
    ),
    each('Subscription', operatorName, index => ({
      spec: {
        name: operatorName(index),
        channel: 'stable',
        source: `catalog-${index % CATALOGS}`,
        sourceNamespace: MARKETPLACE,
      },
      status: {
        state: 'AtLatestKnown',
        currentCSV: csvName(index),
        installedCSV: csvName(index),
        lastUpdated: INSTALLED_AT,
        installPlanRef: { name: `install-${index}` },
        catalogHealth: times(CATALOGS, catalog => ({
          catalogSourceRef: {
            name: `catalog-${catalog}`,
            namespace: MARKETPLACE,
          },
          healthy: true,
          lastUpdated: INSTALLED_AT,
        })),
        conditions: [
          condition(
            'CatalogSourcesUnhealthy',
            'False',
            'AllCatalogSourcesHealthy',
            'all available catalogsources are healthy',
          ),
        ],
      },
    })),
    each(
      'InstallPlan',
      index => `install-${index}`,
      index => ({
        spec: {
          clusterServiceVersionNames: [csvName(index)],
          approval: 'Automatic',
          approved: true,
        },
        status: {
          phase: 'Complete',
          startTime: INSTALLED_AT,
          conditions: [condition('Installed', 'True')],
          plan: times(16, step => ({
            resolving: csvName(index),
            status: 'Created',
            resource: {
              name: crdName(index, step),
              manifest: prose(`${index}/${step}`, 100),
            },
          })),
        },
      }),
    ),
    {
      kind: 'CatalogSource',
      count: CATALOGS,
      everyMs: 10 * MINUTE,
      identify: index => ({ namespace: MARKETPLACE, name: `catalog-${index}` }),
      build: (index, at) => ({
        spec: {
          sourceType: 'grpc',
          image: imageOf(`catalog-${index}`),
          updateStrategy: { registryPoll: { interval: '10m' } },
        },
        status: {
          latestImageRegistryPoll: timestamp(at),
          connectionState: {
            address: `catalog-${index}.${MARKETPLACE}.svc:50051`,
            lastConnect: timestamp(at),
            lastObservedState: 'READY',
          },
        },
      }),
    },
  ];
}
