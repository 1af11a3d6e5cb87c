export { unreadableCluster } from '../../report/clusterHealth';
export { toMarkdown } from '../../report/toMarkdown';
export { toText } from '../../report/toText';
export type { TextOptions } from '../../report/toText';
export { diagnoseInput, judgeInput } from './diagnoseInput';
export type { InputOptions, JudgedInput } from './diagnoseInput';
export type { Input } from './Input';
