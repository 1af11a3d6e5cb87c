import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { Likeness } from '../../core/Finding';
import { listed, quote } from '../../core/prose';
import { ref, refOf, refsOf } from '../../core/refs';
import { earliest } from '../../core/time';
import { Node } from '../../model/kinds/core';
import { possibleNetworkPlugins } from '../../model/podNetwork';
import {
  isBeyondOneWorkload,
  POD_NETWORK,
  sharedByNodes,
  stuckSandboxes,
} from '../../model/stuckSandboxes';
import { warningEvidence } from '../../model/warnings';
import { ALL_NODES } from './outageFinding';

/** Nodes that fail together share an image or the runtime's settings. */
function sharedSetUp(state: ClusterView, fault: string): Likeness {
  return {
    key: `no-sandbox|${fault}`,
    describe(findings) {
      const names = findings.map(each => each.object.name);
      const shared = sharedByNodes(state, names);
      return {
        object: ALL_NODES,
        title: `${names.length} nodes${shared ? ` of ${shared}` : ''} cannot start pods (FailedCreatePodSandBox)`,
        explanation: `Nodes ${listed(names)} fail alike, so suspect how they were set up. ${findings[0].explanation}`,
      };
    },
  };
}

/** A Ready node on which pods get no sandbox, as when its network plugin has run out of addresses. */
export const nodeSandboxFailing: Check = {
  id: 'node-sandbox-failing',
  subject: 'nodes',
  finds:
    'Warning. On a Ready node, pods of two or more workloads get no sandbox, or a pod gets no address.',
  graceSeconds: 900,
  *run(state) {
    for (const [node, pods] of Map.groupBy(
      state.memo(stuckSandboxes),
      each => each.node,
    )) {
      if (!isBeyondOneWorkload(state, pods)) continue;
      const [{ fault, event }] = pods;
      const ofNetwork = fault !== 'runtime';
      yield {
        object: ref(Node, node),
        severity: 'warning',
        subject: ofNetwork ? 'network' : undefined,
        title: `Node ${node} ${fault === 'addresses' ? 'has no address left for pods' : 'cannot start pods'} (FailedCreatePodSandBox)`,
        explanation: `Node ${node} is Ready, so it keeps getting pods, but no sandbox can be made for ${pods.length} of them: ${quote(event.message, 360)}`,
        evidence: pods.slice(0, 3).map(each => warningEvidence(each.event)),
        since: earliest(pods.map(each => each.since)),
        explains: pods.map(each => refOf(each.pod)),
        dependsOn: refsOf(
          possibleNetworkPlugins(state, node),
          ofNetwork && POD_NETWORK,
        ),
        alike: sharedSetUp(state, fault),
        reach: { nodes: [node] },
        values: { node },
      };
    }
  },
};
