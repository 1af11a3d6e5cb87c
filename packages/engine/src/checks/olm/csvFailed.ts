import { Check } from '../Check';
import { csvFindings } from './csvFindings';

export const csvFailed: Check = {
  id: 'csv-failed',
  subject: 'operators',
  graceSeconds: 120,
  run: (state, now) =>
    csvFindings(state, now, 'failed', () => ({
      fault: 'has failed',
      severity: 'critical',
    })),
};
