import { Check } from '../../core/Check';
import { fullName } from '../../core/refs';
import { csvFindings } from './csvFindings';

export const csvChecks: Check[] = [
  {
    id: 'csv-failed',
    acceptsRows: true,
    subject: 'operators',
    finds:
      'Critical. A CSV is in phase Failed, or fell from Succeeded and has been reinstalling for 5 min.',
    graceSeconds: 120,
    run: state =>
      csvFindings(state, 'failed', ({ csv }) => ({
        fault:
          csv.status.phase === 'Failed' ? 'has failed' : 'has stopped working',
      })),
  },
  {
    id: 'csv-looping',
    acceptsRows: true,
    subject: 'operators',
    finds: 'Critical. A CSV keeps failing and reinstalling.',
    graceSeconds: 120,
    run: state =>
      csvFindings(state, 'looping', () => ({
        fault: 'keeps failing and reinstalling',
        detail:
          'OLM leaves Failed at once and starts over, so its phase hides the loop.',
      })),
  },
  {
    id: 'csv-stuck',
    acceptsRows: true,
    subject: 'operators',
    finds: 'Warning. A CSV stays in a phase short of Succeeded.',
    graceSeconds: 1800,
    run: state =>
      csvFindings(state, 'stuck', ({ csv }) => {
        const phase = csv.status.phase || 'Pending';
        if (phase === 'Replacing')
          return { fault: 'waits to be replaced', effect: undefined };
        return {
          fault:
            csv.status.reason === 'OperatorConditionNotUpgradeable'
              ? 'is held back by the running version'
              : `is stuck in ${phase}`,
          meanwhile: `CSV ${fullName(csv.metadata)} is ${phase}${csv.spec.replaces ? `, replacing ${csv.spec.replaces}` : ''}.`,
        };
      }),
  },
];
