/**
 * Finds the root cause of Kubernetes and OpenShift cluster faults.
 *
 * @packageDocumentation
 */

export { listCheckIds } from './checks/builtInChecks';
export type {
  ExtraCheck,
  ExtraFinding,
  ObjectLister,
} from './checks/ExtraCheck';
export { conditionCheck } from './checks/conditionCheck';
export type { ConditionRule } from './checks/conditionCheck';
export type { CustomResource } from './state/customKinds';
export type {
  CheckSettings,
  Diagnosis,
  JudgeOptions,
  Verdict,
} from './incidents/Verdict';
export { unreadableCluster } from './report/clusterHealth';
export { statusOf } from './report/statusOf';
export { toMarkdown } from './report/toMarkdown';
export { toText } from './report/toText';
export type { TextOptions } from './report/toText';
export { troubleFirst } from './report/troubleFirst';
export { fillRunbook } from './runbooks/fillRunbook';
export { findRunbook, listRunbooks } from './runbooks/library';
export * from './sources/files';
export * from './sources/live';
