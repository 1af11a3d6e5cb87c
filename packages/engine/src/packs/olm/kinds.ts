import { defineKind, ObjectOf } from '../../core/Kind';
import {
  conditions,
  labelSelector,
  metadata,
  metadataWith,
} from '../../core/metadata';
import {
  derived,
  fields,
  flag,
  listOf,
  message,
  optional,
  text,
  texts,
} from '../../core/shape';
import { withMaxOpenShiftVersion } from './maxOpenShiftVersion';

const olmKind = { read: 'watch', crd: true, subject: 'operators' } as const;
const phaseEntry = {
  phase: text,
  reason: text,
  message,
  lastTransitionTime: text,
};
const apiVersions = listOf(fields({ name: text, version: text }));

export const ClusterServiceVersion = defineKind(
  {
    ...olmKind,
    kind: 'ClusterServiceVersion',
    apiVersion: 'operators.coreos.com/v1alpha1',
    pageSize: 50,
    selector: { labels: { 'olm.copiedFrom': undefined } },
    shortName: 'csv',
    endsWith: {
      phases: [
        'Pending',
        'InstallReady',
        'Installing',
        'Succeeded',
        'Failed',
        'Unknown',
        'Replacing',
        'Deleting',
      ],
      orSpecField: 'version',
    },
    shape: fields({
      metadata: derived(
        withMaxOpenShiftVersion,
        metadataWith(/^olm\.(operatorNamespace|maxOpenShiftVersion)$/),
      ),
      spec: fields({
        version: text,
        replaces: text,
        installModes: listOf(fields({ type: text, supported: flag })),
        install: fields({
          spec: fields({ deployments: listOf(fields({ name: text })) }),
        }),
        customresourcedefinitions: fields({
          owned: apiVersions,
          required: apiVersions,
        }),
        apiservicedefinitions: fields({
          owned: listOf(fields({ group: text, version: text })),
        }),
        webhookdefinitions: listOf(fields({ conversionCRDs: texts })),
      }),
      status: fields({
        ...phaseEntry,
        conditions: listOf(fields(phaseEntry)),
        certsRotateAt: text,
        requirementStatus: listOf(
          fields({
            group: text,
            kind: text,
            name: text,
            status: text,
            message,
          }),
        ),
      }),
    }),
  },
  {
    // OLM copies a cluster-wide operator's CSV into every namespace.
    keep({ metadata: { labels, annotations, namespace }, status }) {
      const home = annotations['olm.operatorNamespace'] ?? namespace;
      return (
        labels['olm.copiedFrom'] === undefined &&
        status.reason !== 'Copied' &&
        home === namespace
      );
    },
  },
);
export type ClusterServiceVersion = ObjectOf<typeof ClusterServiceVersion>;

export const Subscription = defineKind({
  ...olmKind,
  kind: 'Subscription',
  apiVersion: 'operators.coreos.com/v1alpha1',
  inManifests: true,
  shape: fields({
    metadata,
    spec: fields({
      name: text,
      channel: text,
      source: text,
      sourceNamespace: text,
      installPlanApproval: text,
    }),
    status: fields({
      state: text,
      currentCSV: text,
      installedCSV: text,
      lastUpdated: text,
      installPlanRef: fields({ name: text }),
      conditions,
    }),
  }),
});
export type Subscription = ObjectOf<typeof Subscription>;

export const InstallPlan = defineKind({
  ...olmKind,
  kind: 'InstallPlan',
  apiVersion: 'operators.coreos.com/v1alpha1',
  pageSize: 50,
  endsWith: {
    phases: [
      'Planning',
      'RequiresApproval',
      'Installing',
      'Complete',
      'Failed',
    ],
    orSpecField: 'clusterServiceVersionNames',
  },
  shape: fields({
    metadata,
    spec: fields({ clusterServiceVersionNames: texts, approved: flag }),
    status: fields({
      phase: text,
      message,
      startTime: text,
      conditions,
      bundleLookups: listOf(fields({ path: text, conditions })),
    }),
  }),
});
export type InstallPlan = ObjectOf<typeof InstallPlan>;

export const CatalogSource = defineKind({
  ...olmKind,
  kind: 'CatalogSource',
  apiVersion: 'operators.coreos.com/v1alpha1',
  inManifests: true,
  shape: fields({
    metadata,
    spec: fields({ image: text, address: text }),
    status: fields({
      conditions,
      reason: text,
      message,
      connectionState: fields({
        address: text,
        lastConnect: text,
        lastObservedState: text,
      }),
    }),
  }),
});
export type CatalogSource = ObjectOf<typeof CatalogSource>;

export const OperatorGroup = defineKind({
  ...olmKind,
  kind: 'OperatorGroup',
  apiVersion: 'operators.coreos.com/v1',
  inManifests: true,
  shape: fields({
    metadata,
    spec: fields({
      targetNamespaces: texts,
      selector: optional(labelSelector),
    }),
    status: fields({ namespaces: texts, conditions }),
  }),
});
export type OperatorGroup = ObjectOf<typeof OperatorGroup>;

export const ClusterExtension = defineKind({
  ...olmKind,
  kind: 'ClusterExtension',
  apiVersion: 'olm.operatorframework.io/v1',
  namespaced: false,
  quotesErrors: true,
  shape: fields({
    metadata,
    spec: fields({
      namespace: text,
      serviceAccount: fields({ name: text }),
      source: fields({ catalog: fields({ packageName: text }) }),
    }),
    status: fields({
      conditions,
      install: fields({ bundle: fields({ version: text }) }),
      activeRevisions: listOf(fields({ conditions })),
    }),
  }),
});
export type ClusterExtension = ObjectOf<typeof ClusterExtension>;

export const ClusterCatalog = defineKind({
  ...olmKind,
  kind: 'ClusterCatalog',
  apiVersion: 'olm.operatorframework.io/v1',
  namespaced: false,
  shape: fields({
    metadata,
    spec: fields({
      availabilityMode: text,
      source: fields({ image: fields({ ref: text }) }),
    }),
    status: fields({ conditions }),
  }),
});
