import { LogWriter } from '../../core/LogWriter';
import { OWN_NODE } from '../../model/logs/logObjects';
import { logRules } from '../../model/logs/logRules';

/** The machine config daemon, and the controller that drains nodes for it. */
// prettier-ignore
export const machineConfigLogRules = logRules('nodes', {
  rank: 117,
  blames: OWN_NODE,
  runbook: 'log-machine-config-degraded',
  endedBy: ['In desired config', 'In desired state', 'Completing update to target'],
  rules: [
    {
      id: 'log-machine-config-drift',
      says: ['content mismatch for file', 'mode mismatch for file', 'nexpected on-disk state', 'expected target osImageURL'],
      title: 'What is on the disk of {node} differs from its MachineConfig',
      means: 'A file or the OS image was changed outside the machine config daemon. It marks the node Degraded, and the pool stops updating.',
    },
    {
      id: 'log-machine-config-missing',
      says: ['machineconfig.machineconfiguration.openshift.io'],
      pattern: /"rendered-[\w.-]{1,200}" not found/,
      ifLasting: true,
      title: 'The rendered MachineConfig of {node} does not exist',
      means: 'It was deleted, or the installer rendered another than the cluster does. The node is Degraded, and the pool stops updating.',
    },
    {
      id: 'log-drain-blocked',
      says: ["would violate the pod's disruption budget"],
      ifLasting: true,
      endedBy: ['operation successful; applying completion', 'drain complete', 'Evicted pod'],
      runbook: 'drain-stuck',
      title: 'A disruption budget blocks the drain of {node}',
      means: 'The pod may not be evicted until another replica is ready or its PodDisruptionBudget is eased. The update waits.',
    },
    {
      id: 'log-machine-config-degraded',
      says: ['Marking Degraded due to', 'Marking degraded due to', 'Marking Unreconcilable due to', 'failed to drain node'],
      title: 'The machine config daemon cannot update {node}',
      means: 'It marks the node Degraded, which holds up its pool and any cluster upgrade.',
    },
  ],
});

// prettier-ignore
export const machineConfigLog: LogWriter = {
  phrases: ['rpm-ostree', 'Validated on-disk state', 'Config Drift Monitor'],
  routine: ['Validated on-disk state', 'In desired config', 'Config Drift Monitor', 'Starting MachineConfigDaemon'],
};
