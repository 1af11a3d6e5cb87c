import { apiServiceUnavailable } from './apiServer/apiServiceUnavailable';
import { conversionWebhookFailing } from './apiServer/conversionWebhookFailing';
import { namespaceStuckTerminating } from './apiServer/namespaceStuckTerminating';
import { networkPolicyBlocks } from './apiServer/networkPolicyBlocks';
import { webhookBlocksOwnPods } from './apiServer/webhookBlocksOwnPods';
import { webhookCallFailing } from './apiServer/webhookCallFailing';
import { webhookNoBackend } from './apiServer/webhookNoBackend';
import { caBundleExpired } from './certificates/caBundleExpired';
import { caBundleExpiring } from './certificates/caBundleExpiring';
import { csrDenied } from './certificates/csrDenied';
import { csrFailed } from './certificates/csrFailed';
import { csrFlood } from './certificates/csrFlood';
import { csrPending } from './certificates/csrPending';
import { csrRequesterMismatch } from './certificates/csrRequesterMismatch';
import { csrUnissued } from './certificates/csrUnissued';
import { Check } from './Check';
import { eventRecurring } from './events/eventRecurring';
import { eventStorm } from './events/eventStorm';
import { leaderLeaseExpired } from './leases/leaderLeaseExpired';
import { leaderLeaseFlapping } from './leases/leaderLeaseFlapping';
import { leaderLeaseForbidden } from './leases/leaderLeaseForbidden';
import { nodeClockSkew } from './leases/nodeClockSkew';
import { nodeLeasesAllStale } from './leases/nodeLeasesAllStale';
import { nodeLeaseStale } from './leases/nodeLeaseStale';
import { schedulerIdle } from './leases/schedulerIdle';
import { logChecks } from './logs';
import { drainStuck } from './nodes/drainStuck';
import { nodeNotReady } from './nodes/nodeNotReady';
import { nodePressure } from './nodes/nodePressure';
import { nodeSandboxFailing } from './nodes/nodeSandboxFailing';
import { bundleUnpackFailed } from './olm/bundleUnpackFailed';
import { catalogSourceUnreachable } from './olm/catalogSourceUnreachable';
import { clusterCatalogFailing } from './olm/clusterCatalogFailing';
import { clusterExtensionFailing } from './olm/clusterExtensionFailing';
import { csvFailed } from './olm/csvFailed';
import { csvLooping } from './olm/csvLooping';
import { csvRequirementMissing } from './olm/csvRequirementMissing';
import { csvStuck } from './olm/csvStuck';
import { installPlanFailed } from './olm/installPlanFailed';
import { operatorGroupInvalid } from './olm/operatorGroupInvalid';
import { subscriptionFailed } from './olm/subscriptionFailed';
import { subscriptionStuck } from './olm/subscriptionStuck';
import { clusterOperatorDegraded } from './openshift/clusterOperatorDegraded';
import { clusterOperatorUnavailable } from './openshift/clusterOperatorUnavailable';
import { clusterVersionFailing } from './openshift/clusterVersionFailing';
import { machineConfigPoolDegraded } from './openshift/machineConfigPoolDegraded';
import { apiServerNotReady } from './probes/apiServerNotReady';
import { etcdSlow } from './probes/etcdSlow';
import { rbacDisabled } from './probes/rbacDisabled';
import { webhookFailureRate } from './probes/webhookFailureRate';
import { podCrashing } from './workloads/podCrashing';
import { podImagePull } from './workloads/podImagePull';
import { podNotReady } from './workloads/podNotReady';
import { podsNotCreated } from './workloads/podsNotCreated';
import { podUnschedulable } from './workloads/podUnschedulable';

/** Their order does not matter to a verdict. */
export const builtInChecks: readonly Check[] = [
  bundleUnpackFailed,
  catalogSourceUnreachable,
  clusterCatalogFailing,
  clusterExtensionFailing,
  csvFailed,
  csvLooping,
  csvRequirementMissing,
  csvStuck,
  installPlanFailed,
  operatorGroupInvalid,
  subscriptionFailed,
  subscriptionStuck,
  clusterOperatorDegraded,
  clusterOperatorUnavailable,
  clusterVersionFailing,
  machineConfigPoolDegraded,
  caBundleExpired,
  caBundleExpiring,
  csrDenied,
  csrFailed,
  csrFlood,
  csrPending,
  csrRequesterMismatch,
  csrUnissued,
  leaderLeaseExpired,
  leaderLeaseFlapping,
  leaderLeaseForbidden,
  nodeClockSkew,
  nodeLeaseStale,
  nodeLeasesAllStale,
  schedulerIdle,
  apiServiceUnavailable,
  conversionWebhookFailing,
  namespaceStuckTerminating,
  networkPolicyBlocks,
  webhookBlocksOwnPods,
  webhookCallFailing,
  webhookNoBackend,
  apiServerNotReady,
  etcdSlow,
  rbacDisabled,
  webhookFailureRate,
  eventRecurring,
  eventStorm,
  drainStuck,
  nodeNotReady,
  nodePressure,
  nodeSandboxFailing,
  podCrashing,
  podImagePull,
  podNotReady,
  podUnschedulable,
  podsNotCreated,
  ...logChecks,
];

/**
 * An id that an added check has stays that check's, whatever a later release
 * brings. The built-in check or runbook then goes by one that no added check can have.
 */
export function builtInId(id: string, taken: readonly string[]): string {
  return taken.includes(id) ? `builtin_${id}` : id;
}

/**
 * The ids of the built-in checks, beside added checks whose ids are `taken`.
 *
 * @public
 */
export function listCheckIds(taken: readonly string[] = []): string[] {
  return builtInChecks.map(check => builtInId(check.id, taken));
}
