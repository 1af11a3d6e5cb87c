export { unexplainedIn } from './judgeLogs';
export { logActivity } from './logActivity';
export { logChecks } from './logChecks';
