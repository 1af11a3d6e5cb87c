import { Check } from '../../core/Check';
import { evidence } from '../../core/evidence';
import { listed, sentences } from '../../core/prose';
import { describeRef, ref, refOf, refsOf } from '../../core/refs';
import { bySince } from '../../core/time';
import { workloadsOf } from '../../model/components';
import { Node } from '../../model/kinds/core';
import { Pod } from '../../model/kinds/workloads';
import { controlPlaneLease } from '../../model/leases';
import { nodeOutages } from '../../model/nodeOutage';
import { isShortOfPods, wantedReplicas } from '../../model/ownership';
import { componentOfPod } from '../../model/podNetwork';
import { whyNotOnNode } from '../../model/whyNotOnNode';
import { PLUGINS } from './components';

/** In a wide outage, the pods of a few nodes tell enough. */
const NODES_READ = 5;

export const networkPluginAbsent: Check = {
  id: 'network-plugin-absent',
  subject: 'network',
  finds:
    "The cause of nodes that wait for a network: the plugin's DaemonSet has no pod on them.",
  graceSeconds: 900,
  *run(state) {
    const [daemonSet] = workloadsOf(state, ...PLUGINS).sort(
      (a, b) => wantedReplicas(b) - wantedReplicas(a),
    );
    if (!daemonSet) return;
    const waiting = state
      .memo(nodeOutages)
      .filter(
        ({ noNetwork, node }) =>
          noNetwork && node.metadata.labels['kubernetes.io/os'] !== 'windows',
      )
      .sort(bySince(state.now));
    const all = waiting.map(each => each.node.metadata.name);
    const bare = all.slice(0, NODES_READ).filter(node => {
      const { items, complete } = state.list(Pod, { node });
      return (
        complete &&
        !items.some(pod =>
          PLUGINS.some(each => each === componentOfPod(state, pod)),
        )
      );
    });
    if (!bare.length) return;
    const why = whyNotOnNode(state, daemonSet, bare[0]);
    // An input may hold the DaemonSet and leave its pods out.
    if (
      !why &&
      !isShortOfPods(daemonSet) &&
      wantedReplicas(daemonSet) >= state.known(Node).length
    )
      return;
    const nodes = bare.length === NODES_READ ? all : bare;
    const where = `on ${nodes.length > 1 ? 'nodes' : 'node'} ${listed(nodes)}`;
    yield {
      object: refOf(daemonSet),
      severity: 'warning',
      role: 'contributing',
      title: `The network plugin ${describeRef(daemonSet)} has no pod ${where}`,
      explanation: sentences(
        `The kubelet waits for a CNI configuration ${where}, and ${describeRef(daemonSet)}, which writes it, has no pod there.`,
        why && `It ${why}.`,
      ),
      evidence: [
        evidence(daemonSet, `No pod ${where}${why ? `: it ${why}` : ''}`),
      ],
      since: waiting[0].since,
      explains: nodes.map(node => ref(Node, node)),
      dependsOn: why
        ? []
        : refsOf(
            daemonSet,
            controlPlaneLease(state, 'kube-controller-manager'),
          ),
      reach: { nodes },
      values: { node: nodes[0] },
    };
  },
};
