export { LogReader } from './LogReader';
export type { LogReaderOptions } from './LogReader';
export { looksLikeLog } from './looksLikeLog';
