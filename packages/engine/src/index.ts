/**
 * Finds the root cause of Kubernetes and OpenShift cluster faults.
 *
 * @packageDocumentation
 */

export type { ObservedChange } from './core/ChangeSource';
export { fillRunbookUrl } from './config/fillRunbookUrl';
export type { LinkedIncident } from './config/fillRunbookUrl';
export { optionsFor } from './config/optionsFor';
export { readConfigFiles } from './config/readConfigFiles';
export { readSettings, unknownCheckKeys } from './config/readSettings';
export type { Settings } from './config/readSettings';
export { isWebUrl } from './config/values';
export type {
  ClusterObject,
  ClusterReader,
  CustomCheck,
  CustomFinding,
  ObjectCondition,
  ReadableKind,
} from './core/CustomCheck';
export type {
  CustomResource,
  ExtraCheck,
  ExtraFinding,
  ObjectLister,
} from './core/ExtraCheck';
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
export { conditionCheck } from './monitor/added/conditionCheck';
export type { ConditionRule } from './monitor/added/ConditionRule';
export { customCheck } from './monitor/added/customCheck';
export { checkAccess } from './monitor/checkAccess';
export { unreadableCluster } from './monitor/clusterHealth';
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
export { tryCheck } from './monitor/tryCheck';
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
export { addedRunbook, findRunbook } from './sources/runbookLibrary';
