import { Check } from '../../core/Check';
import { distinct } from '../../core/collections';
import { listed } from '../../core/prose';
import { ref, refOf, refsOf } from '../../core/refs';
import { Node } from '../../model/kinds/core';
import { nodeOutages } from '../../model/nodeOutage';
import { normalEventsAbout } from '../../model/normalEvents';
import { failingAgents } from '../../model/podNetwork';
import {
  firstSeen,
  isRunning,
  warningEvidence,
  warningsAbout,
} from '../../model/warnings';

const NO_CIDR = /^CIDRNotAvailable$/;
const NODES_READ = 5;

/** Only a node without a network is asked about: plugins with pools of their own need no CIDR. */
export const podCidrUnassigned: Check = {
  id: 'pod-cidr-unassigned',
  subject: 'network',
  finds:
    "Warning. A node has no network, and the cluster's pod range has no CIDR left for it.",
  graceSeconds: 600,
  *run(state) {
    const agents = state.memo(failingAgents);
    const suspects = distinct([
      ...state
        .memo(nodeOutages)
        .filter(each => each.noNetwork)
        .map(each => each.node.metadata.name),
      ...agents.map(each => each.node),
    ]);
    const refused = suspects.slice(0, NODES_READ).flatMap(name => {
      const node = ref(Node, name);
      const events = [
        ...normalEventsAbout(state, node, NO_CIDR),
        ...warningsAbout(state, node, NO_CIDR),
      ];
      return events.some(each => isRunning(each, state.now))
        ? [{ name, events }]
        : [];
    });
    if (!refused.length) return;
    const nodes =
      refused.length === NODES_READ ? suspects : refused.map(each => each.name);
    yield {
      object: ref(Node, nodes.length > 1 ? '*' : nodes[0]),
      identity: 'pod-range',
      severity: 'warning',
      title: `The pod range has no CIDR left for ${nodes.length > 1 ? 'nodes' : 'node'} ${listed(nodes)}`,
      explanation: `The controller manager gives each node a block of its --cluster-cidr, and has none left (CIDRNotAvailable). No pod gets an address on ${listed(nodes)}, nor on any node that joins.`,
      evidence: refused.map(each => warningEvidence(each.events[0])),
      since: firstSeen(refused.flatMap(each => each.events)),
      role: 'root',
      explains: refsOf(
        nodes.map(name => ref(Node, name)),
        agents
          .filter(each => nodes.includes(each.node))
          .map(each => refOf(each.pod)),
      ),
      reach: { nodes },
      values: { node: nodes[0] },
    };
  },
};
