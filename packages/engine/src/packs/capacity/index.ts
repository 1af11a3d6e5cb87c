import { Pack } from '../../core/Pack';
import { plural } from '../../core/prose';
import { workloadsOf } from '../../model/controllers';
import { autoscalerBlocked } from './autoscalerBlocked';
import {
  autoscaler,
  clusterApiControllers,
  karpenter,
  machineControllers,
} from './components';
import {
  nodeClaimStuck,
  nodeClassNotReady,
  nodePoolFailing,
} from './karpenterChecks';
import {
  AKSNodeClass,
  EC2NodeClass,
  NodeClaim,
  NodePool,
} from './karpenterKinds';
import {
  ClusterApiMachine,
  OpenShiftMachine,
  OpenShiftMachineSet,
} from './machineKinds';
import { machineSetFailing, machineStuck } from './machineStuck';
import { nodePoolExhausted } from './nodePoolExhausted';

/** The cluster autoscaler serves no API group, so this has no `installedIf`. */
export const capacity: Pack = {
  id: 'capacity',
  title: 'Capacity',
  kinds: [
    NodePool,
    NodeClaim,
    EC2NodeClass,
    AKSNodeClass,
    OpenShiftMachine,
    OpenShiftMachineSet,
    ClusterApiMachine,
  ],
  coversGroups: [OpenShiftMachine.group],
  checks: [
    autoscalerBlocked,
    nodeClassNotReady,
    nodePoolFailing,
    nodePoolExhausted,
    nodeClaimStuck,
    machineStuck,
    machineSetFailing,
  ],
  components: [
    autoscaler,
    karpenter,
    machineControllers,
    ...clusterApiControllers,
  ],
  printed: [
    {
      kind: NodePool,
      columns: ['NAME NODECLASS NODES READY AGE | WEIGHT CPU MEMORY'],
    },
    { kind: EC2NodeClass, names: ['ec2nc', 'ec2ncs'] },
    {
      kind: OpenShiftMachine,
      columns: ['NAME PHASE TYPE REGION ZONE AGE | NODE PROVIDERID STATE'],
    },
    {
      kind: ClusterApiMachine,
      names: ['ma'],
      columns: ['NAME CLUSTER NODENAME PROVIDERID PHASE AGE VERSION'],
      fields: { NODENAME: 'status.nodeRef.name' },
    },
  ],
  cardLine: {
    subject: 'capacity',
    text(state) {
      const { length } = state.known(NodePool);
      if (length) return plural(length, 'node pool');
      if (workloadsOf(state, autoscaler).length) return 'Autoscaled';
      return [OpenShiftMachine, ClusterApiMachine].some(
        each => state.coverageOf(each) === 'read',
      )
        ? 'No machine is stuck'
        : undefined;
    },
  },
};
