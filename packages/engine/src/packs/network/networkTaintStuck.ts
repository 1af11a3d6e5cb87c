import { Check } from '../../core/Check';
import { evidence } from '../../core/evidence';
import { conditionOf, createdAt } from '../../core/objects';
import { listed } from '../../core/prose';
import { ref, refOf, refsOf } from '../../core/refs';
import { DAY, earliest, latest, timeOf } from '../../core/time';
import { workloadsOf } from '../../model/components';
import { Node } from '../../model/kinds/core';
import { isNodeDown } from '../../model/nodeOutage';
import { failingAgents } from '../../model/podNetwork';
import { podTroubles } from '../../model/podTrouble';
import { ciliumOperator } from './components';

/** The second name is the one that the cluster autoscaler overlooks. */
const START_UP_TAINT =
  /^(node\.cilium\.io\/|.*cluster-autoscaler\.kubernetes\.io\/cilium-)agent-not-ready$/;

export const networkTaintStuck: Check = {
  id: 'network-taint-stuck',
  subject: 'network',
  finds:
    'Warning. Ready nodes keep the taint that holds pods off until the network plugin has started.',
  graceSeconds: 900,
  *run(state) {
    const agents = state.memo(failingAgents);
    const tainted = state.known(Node).flatMap(node => {
      const { name } = node.metadata;
      const taint = node.spec.taints.find(each =>
        START_UP_TAINT.test(each.key ?? ''),
      );
      if (!taint || isNodeDown(state, name)) return [];
      // The taint comes back while an agent restarts.
      const agent = agents.find(each => each.node === name);
      return [
        {
          name,
          key: taint.key ?? '',
          agent,
          since: latest([
            createdAt(node),
            timeOf(taint.timeAdded),
            agent?.since,
          ]),
        },
      ];
    });
    if (!tainted.length) return;
    const [{ key }] = tainted;
    const nodes = tainted.map(each => each.name);
    const isEverywhere = nodes.length === state.known(Node).length;
    const waiting = state.memo(podTroubles).filter(({ pod }) => {
      const refusal = conditionOf(pod, 'PodScheduled', 'False')?.message ?? '';
      return (
        refusal.includes(key) || (isEverywhere && refusal.includes('taint(s)'))
      );
    });
    const began = earliest(tainted.map(each => each.since));
    yield {
      object: ref(Node, nodes.length > 1 ? '*' : nodes[0]),
      identity: 'start-up-taint',
      severity: 'warning',
      title: `The taint ${key} stays on ${nodes.length > 1 ? 'nodes' : 'node'} ${listed(nodes)}`,
      explanation: `Cilium's operator removes the taint ${key} once the agent on a node is ready, and has not done so on ${listed(nodes)}. No ordinary pod is placed there.`,
      evidence: nodes
        .slice(0, 5)
        .map(name => evidence(ref(Node, name), `Taint ${key}`)),
      // An old node's age says little of a taint that has no date.
      since:
        began && state.now - began > DAY
          ? earliest(waiting.map(each => each.since))
          : began,
      onset: 'or-earlier',
      explains: waiting.map(each => refOf(each.pod)),
      dependsOn: refsOf(
        tainted.flatMap(each => each.agent?.pod ?? []),
        workloadsOf(state, ciliumOperator),
      ),
      reach: { only: 'pods that wait for a node' },
      values: { node: nodes[0] },
    };
  },
};
