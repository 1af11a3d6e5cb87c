import { createPermission } from '@backstage/plugin-permission-common';

/**
 * The resource of conditional rules; its reference is the cluster's name.
 *
 * @public
 */
export const RESOURCE_TYPE_CLUSTER = 'cluster-health-cluster';

/**
 * Read a cluster's status and its incidents' titles.
 *
 * @public
 */
export const clusterHealthSummaryReadPermission = createPermission({
  name: 'cluster-health.summary.read',
  attributes: { action: 'read' },
  resourceType: RESOURCE_TYPE_CLUSTER,
});

/**
 * Read a cluster's objects, events and evidence.
 *
 * @public
 */
export const clusterHealthDetailsReadPermission = createPermission({
  name: 'cluster-health.details.read',
  attributes: { action: 'read' },
  resourceType: RESOURCE_TYPE_CLUSTER,
});

/**
 * Read the log lines among an incident's evidence.
 *
 * @public
 */
export const clusterHealthLogsReadPermission = createPermission({
  name: 'cluster-health.logs.read',
  attributes: { action: 'read' },
  resourceType: RESOURCE_TYPE_CLUSTER,
});

/**
 * Acknowledge and silence a cluster's incidents.
 *
 * @public
 */
export const clusterHealthSilencePermission = createPermission({
  name: 'cluster-health.silence',
  attributes: { action: 'update' },
  resourceType: RESOURCE_TYPE_CLUSTER,
});

/**
 * Upload a dump or a log for diagnosis.
 *
 * @public
 */
export const clusterHealthDiagnosePermission = createPermission({
  name: 'cluster-health.diagnose',
  attributes: { action: 'create' },
});

/** @public */
export const clusterHealthPermissions = [
  clusterHealthSummaryReadPermission,
  clusterHealthDetailsReadPermission,
  clusterHealthLogsReadPermission,
  clusterHealthSilencePermission,
  clusterHealthDiagnosePermission,
];
