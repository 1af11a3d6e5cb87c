import { Check } from '../../core/Check';
import { distinct, uniqueBy } from '../../core/collections';
import { evidence, logEvidence } from '../../core/evidence';
import { listed } from '../../core/prose';
import { ref, refKey, refOf } from '../../core/refs';
import { bySince } from '../../core/time';
import { Service } from '../../model/kinds/apiServer';
import { Node } from '../../model/kinds/core';
import { cutOffPods } from '../../model/podNetwork';
import { lastWordsOf, podTroubles } from '../../model/podTrouble';
import { SEVERAL_TENANTS } from '../../model/tenants';

const NO_WAY =
  /dial tcp \[?([\da-f.:]{3,45})\]?:443: (?:i\/o timeout|connect: (?:no route to host|network is unreachable))/;

/** The API server's is the one Service that is known to be up. */
export const serviceNetworkFailing: Check = {
  id: 'service-network-failing',
  subject: 'network',
  finds:
    "Warning. Pods in three or more namespaces exit because they cannot reach the API server's Service address, and nothing else explains it.",
  graceSeconds: 600,
  run: () => [],
  *explain(state, unexplained) {
    const open = new Set(
      unexplained.flatMap(each => each.alsoAbout ?? []).map(refKey),
    );
    const suspects = state.memo(podTroubles).flatMap(trouble => {
      const found = NO_WAY.exec(
        lastWordsOf(trouble.pod, trouble.container) ?? '',
      );
      return found && open.has(refKey(refOf(trouble.pod)))
        ? [{ ...trouble, said: found[0], address: found[1] }]
        : [];
    });
    if (suspects.length < SEVERAL_TENANTS) return;
    const service = state.get(Service, 'kubernetes', 'default').object;
    const victims = suspects
      .filter(each => each.address === service?.spec.clusterIP)
      .sort(bySince(state.now));
    const leaders = uniqueBy(victims, each => each.pod.metadata.namespace);
    if (!service || leaders.length < SEVERAL_TENANTS) return;
    const nodes = distinct(victims.map(each => each.pod.spec.nodeName)).sort();
    const object = nodes.length === 1 ? ref(Node, nodes[0]) : refOf(service);
    yield {
      object,
      identity: 'api-service',
      severity: 'warning',
      title: `Pods on ${nodes.length > 1 ? `${nodes.length} nodes` : `node ${nodes[0]}`} cannot reach the API server's Service`,
      explanation: `Pods in ${leaders.length} namespaces get no answer from Service default/kubernetes on ${listed(nodes)}. Suspect kube-proxy's rules, the network plugin, or a firewall between pods and the control plane.`,
      evidence: [
        evidence(object, `${victims.length} pods exit with that error`),
        ...leaders.slice(0, 5).map(each => logEvidence(each.pod, each.said)),
      ],
      since: leaders[SEVERAL_TENANTS - 1].since,
      explains: [
        ...victims.map(each => refOf(each.pod)),
        ...cutOffPods(
          state,
          new Map(nodes.map(node => [node, victims[0].since])),
        ),
      ],
      reach: { nodes },
      values: { node: nodes[0] },
    };
  },
};
