import { ClusterView } from '../../core/ClusterView';
import { ObjectRef, refsOf } from '../../core/refs';
import { genericKinds, referredTo } from '../../model/resources';
import { ClusterApiMachine, Machine } from './machineKinds';

const INFRASTRUCTURE =
  /WaitingForClusterInfrastructure|Waiting for Cluster \S*infrastructure/i;
const CONTROL_PLANE =
  /WaitingForControlPlane|Waiting for Cluster control plane/i;

function says({ status }: Machine, words: RegExp): boolean {
  return status.conditions.some(
    each =>
      each.status !== 'True' && words.test(`${each.reason} ${each.message}`),
  );
}

/**
 * For a Machine of Cluster API that only waits for its cluster: the cluster's
 * infrastructure, or the first machine of its control plane, as far as they are at hand.
 */
export function awaitedByMachine(
  state: ClusterView,
  machine: Machine,
): ObjectRef[] | undefined {
  const { namespace } = machine.metadata;
  const { clusterName = '' } = machine.spec;
  if (says(machine, INFRASTRUCTURE)) {
    const kind = state
      .memo(genericKinds)
      .find(each => each.id === `Cluster.${ClusterApiMachine.group}`);
    const cluster = kind && state.peek(kind, clusterName, namespace).object;
    return (cluster?.spec.references ?? [])
      .map(each => referredTo(state, machine, each))
      .filter(each => !each.kind.endsWith('ControlPlane'));
  }
  if (!says(machine, CONTROL_PLANE)) return undefined;
  const first = state
    .known(ClusterApiMachine, namespace)
    .filter(each => each.spec.clusterName === clusterName)
    .filter(each => 'cluster.x-k8s.io/control-plane' in each.metadata.labels);
  // The first of them says the same of its node, which it is itself to provide.
  return first.includes(machine) ? undefined : refsOf(first);
}
