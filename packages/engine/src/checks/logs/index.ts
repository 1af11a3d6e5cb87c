export { logActivity } from './logActivity';
export { logChecks } from './logChecks';
