export { freePort } from './freePort';
export { Portal } from './Portal';
export { repoRoot } from './repoRoot';
export { run } from './run';
export { ServerProcess } from './ServerProcess';
export { serveUntilStopped } from './serveUntilStopped';
