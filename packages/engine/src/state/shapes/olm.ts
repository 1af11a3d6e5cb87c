import { conditions, labelSelector, metadata } from './common';
import { fields, flag, listOf, message, optional, text, texts } from './shape';

const phaseEntry = {
  phase: text,
  reason: text,
  message,
  lastTransitionTime: text,
};
const apiVersions = listOf(fields({ name: text, version: text }));

export const clusterServiceVersion = fields({
  metadata,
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
    requirementStatus: listOf(
      fields({
        group: text,
        kind: text,
        name: text,
        status: text,
        message,
        dependents: listOf(fields({ status: text })),
      }),
    ),
  }),
});

export const subscription = fields({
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
});

export const installPlan = fields({
  metadata,
  spec: fields({ clusterServiceVersionNames: texts, approved: flag }),
  status: fields({
    phase: text,
    message,
    startTime: text,
    conditions,
    bundleLookups: listOf(fields({ path: text, conditions })),
  }),
});

export const catalogSource = fields({
  metadata,
  spec: fields({ image: text, address: text }),
  status: fields({
    reason: text,
    message,
    connectionState: fields({
      address: text,
      lastConnect: text,
      lastObservedState: text,
    }),
  }),
});

export const operatorGroup = fields({
  metadata,
  spec: fields({ targetNamespaces: texts, selector: optional(labelSelector) }),
  status: fields({ namespaces: texts, conditions }),
});

export const clusterExtension = fields({
  metadata,
  spec: fields({
    namespace: text,
    serviceAccount: fields({ name: text }),
    source: fields({ catalog: fields({ packageName: text }) }),
  }),
  status: fields({
    conditions,
    activeRevisions: listOf(fields({ conditions })),
  }),
});

export const clusterCatalog = fields({
  metadata,
  spec: fields({
    availabilityMode: text,
    source: fields({ image: fields({ ref: text }) }),
  }),
  status: fields({ conditions }),
});
