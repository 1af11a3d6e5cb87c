import { ClusterView } from '../../core/ClusterView';
import { distinct } from '../../core/collections';
import { evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { listed, sentences } from '../../core/prose';
import { describeRef, ref, refOf } from '../../core/refs';
import { refusals } from '../../model/refusals';
import { countTenants } from '../../model/tenants';
import { untolerated } from '../../model/untolerated';
import { warningEvidence } from '../../model/warnings';
import { nodePluginOf, nodeSide } from './drivers';
import { CSIDriver } from './kinds';
import { storageCheck } from './storageCheck';
import { StuckMount, stuckMounts } from './stuckMounts';
import { counted, heldUp } from './victims';

function describe(
  state: ClusterView,
  driver: string,
  pods: StuckMount[],
): Finding {
  const plugin = nodePluginOf(state, driver);
  const nodes = distinct(pods.map(each => each.node)).sort();
  const taints = plugin
    ? distinct(nodes.flatMap(node => untolerated(state, plugin, node)))
    : [];
  const isRefused = state.memo(refusals).some(each => each.workload === plugin);
  const isAbsent = !plugin && state.get(CSIDriver, driver).state === 'missing';
  const where = nodes.length
    ? `on ${nodes.length > 1 ? 'nodes' : 'node'} ${listed(nodes)}`
    : 'where pods need it';
  const why = taints.length
    ? `does not tolerate the taint ${listed(taints)}`
    : 'has no pod there that has registered with the kubelet';
  return {
    ...heldUp(pods),
    object: plugin ? refOf(plugin) : ref(CSIDriver, driver),
    identity: driver,
    // Anyone can ask for a driver that the cluster never had.
    severity: isAbsent && countTenants(pods) < 2 ? 'info' : 'warning',
    title: `CSI driver ${driver} is not registered ${where}`,
    explanation: sentences(
      `${counted(pods, 'pod')} cannot mount volumes, since ${driver} is not found in the list of registered CSI drivers ${where}.`,
      plugin && `Its node plugin, ${describeRef(plugin)}, ${why}.`,
      isAbsent &&
        'There is no CSIDriver of that name, so the driver may not be installed.',
    ),
    evidence: [
      ...pods.slice(0, 5).map(each => warningEvidence(each.event)),
      ...(plugin && taints.length
        ? [evidence(plugin, `No toleration of ${listed(taints)}`)]
        : []),
    ],
    dependsOn: [
      ...nodeSide(state, plugin, nodes),
      ...(plugin && (!nodes.length || (isRefused && !taints.length))
        ? [refOf(plugin)]
        : []),
    ],
    reach: { only: `pods with a volume of ${driver} ${where}` },
    values: { driver, node: nodes[0] },
  };
}

export const driverNotRegistered = storageCheck({
  id: 'csi-driver-not-registered',
  finds: 'Warning. Pods wait for a CSI driver that their node does not have.',
  graceSeconds: 600,
  run: state =>
    [
      ...Map.groupBy(
        state.memo(stuckMounts).filter(each => each.step === 'unregistered'),
        each => each.driver ?? '',
      ),
    ].map(([driver, pods]) => describe(state, driver, pods)),
});
