import { Check } from '../../core/Check';
import { evidence } from '../../core/evidence';
import { listed } from '../../core/prose';
import { ref, refKey, refOf } from '../../core/refs';
import { earliest } from '../../core/time';
import { outageOn } from '../../model/nodeOutage';
import { cutOffPods, failingAgents } from '../../model/podNetwork';

/** The pod checks say what is wrong with an agent. This says what follows for its node. */
export const nodeAgentDown: Check = {
  id: 'node-agent-down',
  subject: 'network',
  finds:
    "Warning. A node's own network plugin, kube-proxy or DNS cache is not ready, which explains the pods that fail there.",
  graceSeconds: 600,
  run: state =>
    [...Map.groupBy(state.memo(failingAgents), each => each.component)].map(
      ([{ name, subject, onEachNode }, agents]) => {
        const onsets = new Map(agents.map(each => [each.node, each.since]));
        const nodes = [...onsets.keys()].sort();
        const where = `on ${nodes.length > 1 ? 'nodes' : 'node'} ${listed(nodes)}`;
        const pods = agents.map(each => refOf(each.pod));
        const own = new Set(pods.map(refKey));
        return {
          object: ref('Component', name),
          subject,
          severity: 'warning',
          title: `${name} is down ${where}`,
          effect: `pods ${where} ${onEachNode?.effect}`,
          explanation: `${name} has no ready pod ${where}, so the pods there ${onEachNode?.effect}.`,
          evidence: agents
            .slice(0, 3)
            .map(each => evidence(each.pod, `Not ready on node ${each.node}`)),
          since: earliest([...onsets.values()]),
          // A node that is not Ready gets no pods, and has its own finding.
          role: nodes.every(node => outageOn(state, node))
            ? 'contributing'
            : undefined,
          dependsOn: pods,
          explains: cutOffPods(state, onsets, onEachNode?.servesHost).filter(
            each => !own.has(refKey(each)),
          ),
          reach: { nodes },
          values: { node: nodes[0] },
        };
      },
    ),
};
