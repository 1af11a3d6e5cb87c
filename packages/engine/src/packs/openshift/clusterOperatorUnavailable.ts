import { Check } from '../../core/Check';
import { clusterOperatorFindings } from './clusterOperatorFindings';

export const clusterOperatorUnavailable: Check = {
  id: 'clusteroperator-unavailable',
  subject: 'operators',
  finds: 'Critical. `Available` is False or Unknown.',
  graceSeconds: 600,
  run: state =>
    clusterOperatorFindings(state, ['Available', 'False', 'Unknown'], {
      fault: 'unavailable',
      severity: 'critical',
    }),
};
