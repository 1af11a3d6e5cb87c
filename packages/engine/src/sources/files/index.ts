export { diagnoseInput, judgeInput } from './diagnoseInput';
export type { InputOptions, JudgedInput } from './diagnoseInput';
export type { Input } from './Input';
