import { Check } from '../../core/Check';
import { csvFindings } from './csvFindings';

export const csvLooping: Check = {
  id: 'csv-looping',
  subject: 'operators',
  finds:
    'Critical. A CSV has 3 Failed entries within 30 min, is mostly not Succeeded in between, and has not settled since.',
  graceSeconds: 120,
  run: state =>
    csvFindings(state, 'looping', () => ({
      fault: 'keeps failing and reinstalling',
      detail:
        'OLM leaves Failed at once and starts over, so its phase hides the loop.',
    })),
};
