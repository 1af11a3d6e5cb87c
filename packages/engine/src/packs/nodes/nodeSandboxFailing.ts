import { Check } from '../../core/Check';
import { groupsOf } from '../../core/collections';
import { Likeness } from '../../core/Finding';
import { listed, quote } from '../../core/prose';
import { ref, refKey, refOf } from '../../core/refs';
import { earliest } from '../../core/time';
import { Node } from '../../model/kinds/core';
import { isNodeDown } from '../../model/nodeOutage';
import { ownerOf, possibleNetworkPlugins } from '../../model/ownership';
import { podTroubles, sandboxFailure } from '../../model/podTrouble';
import { isRunning, warningEvidence } from '../../model/warnings';

/** One workload's pods may fail for a reason of their own. */
const WORKLOADS_AFFECTED = 2;

/** Nodes that fail together share a subnet or a plugin. */
const SHARED_NETWORK: Likeness = {
  key: 'no-sandbox',
  describe: findings => ({
    title: `${findings.length} nodes cannot start pods (FailedCreatePodSandBox)`,
    explanation: `Nodes ${listed(findings.map(each => each.object.name))} fail alike, so suspect their subnet or network plugin. ${findings[0].explanation}`,
  }),
};

/** A Ready node on which pods get no sandbox, as when its network plugin has run out of addresses. */
export const nodeSandboxFailing: Check = {
  id: 'node-sandbox-failing',
  subject: 'nodes',
  finds:
    'Warning. Pods of two or more workloads get no sandbox on a Ready node.',
  graceSeconds: 900,
  *run(state) {
    const stuck = state.memo(podTroubles).flatMap(({ pod, type, since }) => {
      const event = sandboxFailure(state, pod);
      const waiting = type === 'not-ready' && pod.status.phase === 'Pending';
      return waiting && event && isRunning(event, state.now)
        ? [{ pod, event, since }]
        : [];
    });
    const byNode = Map.groupBy(stuck, each => each.pod.spec.nodeName ?? '');
    for (const [node, pods] of byNode) {
      const owners = groupsOf(pods, each => refKey(ownerOf(state, each.pod)));
      if (isNodeDown(state, node) || owners.length < WORKLOADS_AFFECTED)
        continue;
      yield {
        object: ref(Node, node),
        severity: 'warning',
        title: `Node ${node} cannot start pods (FailedCreatePodSandBox)`,
        explanation: `Node ${node} is Ready, so it keeps getting pods, but ${pods.length} of them get no sandbox: ${quote(pods[0].event.message, 360)}`,
        evidence: pods.slice(0, 3).map(each => warningEvidence(each.event)),
        since: earliest(pods.map(each => each.since)),
        explains: pods.map(each => refOf(each.pod)),
        dependsOn: possibleNetworkPlugins(state, node),
        alike: SHARED_NETWORK,
        reach: { nodes: [node] },
        values: { node },
      };
    }
  },
};
