import { Check } from '../../core/Check';
import { csvFindings } from './csvFindings';

export const csvLooping: Check = {
  id: 'csv-looping',
  subject: 'operators',
  graceSeconds: 120,
  run: (state, now) =>
    csvFindings(state, now, 'looping', () => ({
      fault: 'keeps failing and reinstalling',
      detail:
        'OLM leaves Failed at once and starts over, so its phase hides the loop.',
      severity: 'critical',
    })),
};
