import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { distinct } from '../../core/collections';
import { Finding } from '../../core/Finding';
import { listed, sentences } from '../../core/prose';
import { refOf, refsOf } from '../../core/refs';
import { bySince, formatMoment, MINUTE } from '../../core/time';
import { lapsedLeases } from '../../model/lapsedLeases';
import { leaseEvidence, NODE_LEASES } from '../../model/leases';
import { leaseWritePath } from '../../model/leaseWritePath';
import { NodeOutage, nodeOutages, nodesInView } from '../../model/nodeOutage';
import { plannedChange } from '../../model/plannedChange';
import { ALL_NODES, awaitedRequests, noReadyNode } from './outageFinding';

/** Kubelets renew every 10 s, and a Node's condition follows within a minute. */
const TOGETHER = MINUTE;

function waves(state: ClusterView): { since: number; outages: NodeOutage[] }[] {
  const silent = state
    .memo(nodeOutages)
    .filter(each => each.silent && !plannedChange(each.node))
    .sort(bySince(state.now));
  const found: { since: number; outages: NodeOutage[] }[] = [];
  for (const outage of silent) {
    const since = outage.since ?? state.now;
    const wave = found.at(-1);
    if (wave && since - wave.since <= TOGETHER) wave.outages.push(outage);
    else found.push({ since, outages: [outage] });
  }
  return found.filter(wave => wave.outages.length > 1);
}

/** Many heartbeats that stop together are one fault, in something that the nodes share. */
export const nodeLeasesAllStale: Check = {
  id: 'node-leases-all-stale',
  subject: 'leases',
  finds:
    'Critical. Two or more nodes fell silent within a minute. Warning if they are under a third of the nodes.',
  graceSeconds: 300,
  run: state =>
    waves(state).map(({ since, outages }): Finding => {
      const names = outages.map(each => each.node.metadata.name);
      const total = state.memo(nodesInView).length;
      const all = outages.length === total;
      const zones = distinct(
        outages.map(
          each => each.node.metadata.labels['topology.kubernetes.io/zone'],
        ),
      );
      const leaders = state
        .memo(lapsedLeases)
        .filter(each => Math.abs(each.renewed - since) <= TOGETHER);
      const lockedOut = outages.flatMap(each => awaitedRequests(state, each));
      return {
        object: ALL_NODES,
        identity: `${since}`,
        severity: outages.length * 3 >= total ? 'critical' : 'warning',
        title: `${all ? 'All ' : ''}${outages.length} nodes stopped reporting at once`,
        explanation: sentences(
          `The heartbeats of ${listed(names)} stopped within a minute of ${formatMoment(since)}. That is one fault in what they share, not ${outages.length} dead machines:`,
          all
            ? 'the control plane, its address or load balancer, or their certificates.'
            : `a network, a zone${zones.length === 1 ? ` (all are in ${zones[0]})` : ''} or a host.`,
          leaders.length &&
            `Leader leases stopped then too: ${listed(leaders.map(each => each.lease.metadata.name))}.`,
        ),
        evidence: outages
          .slice(0, 5)
          .flatMap(({ lease }) => (lease ? leaseEvidence(lease) : [])),
        since,
        onset: 'exact',
        reach: all
          ? 'all'
          : { nodes: outages.map(each => each.node.metadata.name) },
        role: lockedOut.length ? undefined : 'root',
        explains: [
          ...outages.map(each => refOf(each.node)),
          ...leaders.map(each => refOf(each.lease)),
        ],
        dependsOn: refsOf(
          lockedOut.slice(0, 5),
          all && leaseWritePath(state, NODE_LEASES),
        ),
        values: { node: names[0] },
        ...noReadyNode(state),
      };
    }),
};
