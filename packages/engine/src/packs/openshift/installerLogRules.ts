import { ref } from '../../core/refs';
import { component } from '../../model/logs/logObjects';
import { logRules } from '../../model/logs/logRules';
import { ClusterOperator } from './kinds';

/** What the installer reports when it gives up waiting. */
// prettier-ignore
export const installerLogRules = logRules('operators', {
  rank: 119,
  blames: component('installer'),
  runbook: 'clusteroperator-degraded',
  endedBy: ['Install complete!'],
  rules: [
    {
      id: 'log-clusteroperator-failing',
      says: ['Degraded is True with', 'Available is False with'],
      pattern: /Cluster operator (?<name>[\w-]{1,63}) /,
      blames: ({ name }) => ref(ClusterOperator, name),
      title: 'ClusterOperator {name} is degraded or unavailable',
      means: 'The installation does not complete meanwhile.',
      next: 'oc get clusteroperators,nodes,csr',
    },
  ],
});
