import { Pack } from '../../core/Pack';
import { clusterOperatorDegraded } from './clusterOperatorDegraded';
import { clusterOperatorUnavailable } from './clusterOperatorUnavailable';
import { clusterVersionFailing } from './clusterVersionFailing';
import { ClusterOperator, ClusterVersion, MachineConfigPool } from './kinds';
import { machineConfigPoolDegraded } from './machineConfigPoolDegraded';

export const openshift: Pack = {
  id: 'openshift',
  title: 'OpenShift',
  kinds: [ClusterOperator, ClusterVersion, MachineConfigPool],
  checks: [
    clusterOperatorDegraded,
    clusterOperatorUnavailable,
    clusterVersionFailing,
    machineConfigPoolDegraded,
  ],
};
