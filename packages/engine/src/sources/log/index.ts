export { LogReader } from './LogReader';
export { looksLikeLog } from './looksLikeLog';
