import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { distinct } from '../../core/collections';
import { Finding } from '../../core/Finding';
import { listed, sentences } from '../../core/prose';
import { refOf, refsOf } from '../../core/refs';
import { bySince, formatMoment, MINUTE } from '../../core/time';
import { Node } from '../../model/kinds/core';
import { lapsedLeases } from '../../model/lapsedLeases';
import { leaseEvidence, NODE_LEASES } from '../../model/leases';
import { leaseWritePath } from '../../model/leaseWritePath';
import { NodeOutage, nodeOutages, nodesInView } from '../../model/nodeOutage';
import { plannedChange } from '../../model/plannedChange';
import { ALL_NODES, awaitedRequests, noReadyNode } from './outageFinding';

/** Kubelets renew every 10 s, and a Node's condition follows within a minute. */
const TOGETHER = MINUTE;

/** A zone that loses power, cooling or its network may take its machines down one by one. */
const IN_ONE_ZONE = 5 * MINUTE;

interface Wave {
  since: number;
  until: number;
  outages: NodeOutage[];
}

const zoneOf = ({ metadata }: Node): string | undefined =>
  metadata.labels['topology.kubernetes.io/zone'];

function nodesByZone(state: ClusterView): Map<string | undefined, Node[]> {
  return Map.groupBy(state.memo(nodesInView), zoneOf);
}

/** Nodes of which each fell silent soon after the one before. */
function waves(state: ClusterView): Wave[] {
  const silent = state
    .memo(nodeOutages)
    .filter(each => each.silent && !plannedChange(each.node))
    .sort(bySince(state.now));
  const found: Wave[] = [];
  const lastInZone = new Map<string | undefined, { at: number; wave: Wave }>();
  for (const outage of silent) {
    const since = outage.since ?? state.now;
    const zone = zoneOf(outage.node);
    const neighbour = lastInZone.get(zone);
    let wave =
      neighbour && since - neighbour.at <= IN_ONE_ZONE
        ? neighbour.wave
        : found.findLast(each => since - each.until <= TOGETHER);
    if (!wave) found.push((wave = { since, until: since, outages: [] }));
    wave.outages.push(outage);
    wave.until = since;
    if (zone) lastInZone.set(zone, { at: since, wave });
  }
  return found.filter(wave => wave.outages.length > 1);
}

/** Many heartbeats that stop together are one fault, in something that the nodes share. */
export const nodeLeasesAllStale: Check = {
  id: 'node-leases-all-stale',
  subject: 'leases',
  finds: 'Critical. Nodes fell silent together. Warning if they are few.',
  graceSeconds: 300,
  run: state =>
    waves(state).map(({ since, until, outages }): Finding => {
      const names = outages.map(each => each.node.metadata.name);
      const total = state.memo(nodesInView).length;
      const all = outages.length === total;
      const byZone = Map.groupBy(outages, each => zoneOf(each.node));
      const zones = distinct(byZone.keys());
      const zoneLost = zones.some(
        zone =>
          byZone.get(zone)!.length >=
          Math.max(2, state.memo(nodesByZone).get(zone)!.length),
      );
      const atOnce = until - since <= TOGETHER;
      const span = atOnce
        ? 'a minute'
        : `${Math.ceil((until - since) / MINUTE)} min`;
      const leaders = state
        .memo(lapsedLeases)
        .filter(
          ({ renewed }) =>
            since - TOGETHER <= renewed && renewed <= until + TOGETHER,
        );
      const lockedOut = outages.flatMap(each => awaitedRequests(state, each));
      return {
        object: ALL_NODES,
        identity: `${since}`,
        severity:
          zoneLost || outages.length * 3 >= total ? 'critical' : 'warning',
        title: `${all ? 'All ' : ''}${outages.length} nodes stopped reporting ${atOnce ? 'at once' : `within ${span}`}`,
        explanation: sentences(
          `The heartbeats of ${listed(names)} stopped within ${span} of ${formatMoment(since)}. That is one fault in what they share, not ${outages.length} dead machines:`,
          all
            ? 'the control plane, its address or load balancer, or their certificates.'
            : `a network, a zone${byZone.size === 1 && zones.length ? ` (all are in ${zones[0]})` : ''} or a host.`,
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
