import { Check } from '../../core/Check';
import { clusterOperatorFindings } from './clusterOperatorFindings';

export const clusterOperatorDegraded: Check = {
  id: 'clusteroperator-degraded',
  subject: 'operators',
  finds: 'Warning. `Degraded=True`.',
  graceSeconds: 1800,
  run: state =>
    clusterOperatorFindings(state, ['Degraded', 'True'], {
      fault: 'degraded',
      severity: 'warning',
    }),
};
