import { Check } from '../../core/Check';
import { fullName } from '../../core/refs';
import { csvFindings } from './csvFindings';

export const csvStuck: Check = {
  id: 'csv-stuck',
  subject: 'operators',
  finds:
    'Warning. A CSV is in any other phase short of Succeeded, as when the running version holds an upgrade. 5 min if it was Succeeded.',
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
};
