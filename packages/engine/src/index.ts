/**
 * Finds the root cause of Kubernetes and OpenShift cluster faults.
 *
 * @packageDocumentation
 */

export type { ObservedChange } from './core/ChangeSource';
export { fillRunbookUrl } from './config/fillRunbookUrl';
export type { LinkedIncident } from './config/fillRunbookUrl';
export { optionsFor } from './config/optionsFor';
export { readConfigFile } from './config/readConfigFile';
export { readSettings, unknownCheckKeys } from './config/readSettings';
export type { Settings } from './config/readSettings';
export { isWebUrl } from './config/values';
export type { ExtraCheck, ExtraFinding, ObjectLister } from './core/ExtraCheck';
export { fillRunbook } from './core/fillRunbook';
export type {
  DeprecatedApi,
  JudgedOutlook,
  JudgedReadiness,
  Unlinked,
} from './core/JudgedOutlook';
export { matchesPattern } from './core/matchesPattern';
export { statusOf } from './core/statusOf';
export type {
  CheckSettings,
  Diagnosis,
  JudgeOptions,
  NamespaceSet,
  Tenant,
  Verdict,
} from './core/Verdict';
export { touchesChain } from './judge/touchesChain';
export { troubleFirst } from './judge/troubleFirst';
export { checkAccess } from './monitor/checkAccess';
export { unreadableCluster } from './monitor/clusterHealth';
export { conditionCheck } from './monitor/conditionCheck';
export type { ConditionRule } from './monitor/conditionCheck';
export type { CustomResource } from './monitor/customKind';
export { diagnoseCluster } from './monitor/diagnoseCluster';
export { diagnoseInput, judgeInput } from './monitor/diagnoseInput';
export type { InputOptions, JudgedInput } from './monitor/diagnoseInput';
export type { Push, PushReceipt, PushTerms } from './monitor/Push';
export { listCheckIds, listRunbooks } from './monitor/registryFor';
export { snapshotCluster } from './monitor/snapshotCluster';
export type {
  ClusterWatch,
  LiveOptions,
  Reading,
  Snapshot,
  WatchOptions,
} from './monitor/types';
export { watchCluster } from './monitor/watchCluster';
export { toMarkdown } from './report/toMarkdown';
export { toText } from './report/toText';
export type { TextOptions } from './report/toText';
export type { Input } from './sources/files/input/Input';
export type { AccessReport } from './sources/live/AccessReport';
export type {
  ClusterConnection,
  ClusterCredentials,
  KubeconfigContext,
} from './sources/live/connection/ClusterConnection';
export {
  readKubeconfig,
  readKubeconfigContext,
} from './sources/live/kubeconfig/readKubeconfig';
export { workQueue } from './sources/live/queue/WorkQueue';
export { findRunbook } from './sources/runbookLibrary';
