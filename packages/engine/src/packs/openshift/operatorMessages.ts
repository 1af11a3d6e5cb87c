import { matches, Message } from '../../core/Message';
import { ref } from '../../core/refs';
import { MachineConfigPool } from './kinds';

const POOL = /(?:MachineConfigPool|\bpool) ([\w.-]+) (?:is|has) not/;
const WORKLOAD =
  /(?:(Deployment|DaemonSet|StatefulSet) "\/?|(Deployment|DaemonSet)Rollout of )([\w-]+)\/([\w.-]+)/;

/** How OpenShift's operators name what they wait for. */
export const operatorMessages: Message = {
  rank: 5,
  mentions: text => [
    ...matches(text, POOL).map(([, name]) => ref(MachineConfigPool, name)),
    ...matches(text, WORKLOAD).map(([, kind, rolledOut, namespace, name]) =>
      ref(kind ?? rolledOut, name, namespace),
    ),
  ],
};
