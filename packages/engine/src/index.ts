/**
 * Finds the root cause of Kubernetes and OpenShift cluster faults.
 *
 * @packageDocumentation
 */

export type { ExtraCheck, ExtraFinding, ObjectLister } from './core/ExtraCheck';
export { fillRunbook } from './core/fillRunbook';
export { statusOf } from './core/statusOf';
export type {
  CheckSettings,
  Diagnosis,
  JudgeOptions,
  Verdict,
} from './core/Verdict';
export { troubleFirst } from './judge/troubleFirst';
export { unreadableCluster } from './monitor/clusterHealth';
export { conditionCheck } from './monitor/conditionCheck';
export type { ConditionRule } from './monitor/conditionCheck';
export type { CustomResource } from './monitor/customKind';
export { listCheckIds } from './packs/builtInChecks';
export { toMarkdown } from './report/toMarkdown';
export { toText } from './report/toText';
export type { TextOptions } from './report/toText';
export { findRunbook, listRunbooks } from './sources/runbookLibrary';
export * from './sources/files';
export * from './sources/live';
