import { Check } from '../../core/Check';
import { csvFindings } from './csvFindings';

export const csvFailed: Check = {
  id: 'csv-failed',
  subject: 'operators',
  finds:
    'Critical. A CSV is in phase Failed, or fell from Succeeded and has been reinstalling for 5 min.',
  graceSeconds: 120,
  run: state =>
    csvFindings(state, 'failed', ({ csv }) => ({
      fault:
        csv.status.phase === 'Failed' ? 'has failed' : 'has stopped working',
    })),
};
