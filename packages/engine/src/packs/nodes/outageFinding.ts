import { ClusterView } from '../../core/ClusterView';
import { conditionEvidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { conditionOf, createdAt } from '../../core/objects';
import { ref, refOf } from '../../core/refs';
import { bySince, MINUTE } from '../../core/time';
import {
  KUBELET_CLIENT,
  KUBELET_SERVING,
  nodeOfRequest,
  openRequests,
} from '../../model/certificateRequests';
import { CertificateSigningRequest, Node } from '../../model/kinds/core';
import { Pod } from '../../model/kinds/workloads';
import {
  isEveryNodeDown,
  NodeOutage,
  nodeOutages,
} from '../../model/nodeOutage';
import { isParked, plannedChange } from '../../model/plannedChange';

/** In a wide outage, the pods of a few nodes tell enough. */
const NODES_WHOSE_PODS_ARE_READ = 5;
/** A node that was not read may be marked for a reboot. */
const UNREAD_PATIENCE = 30 * MINUTE;

function firstOutages(state: ClusterView): NodeOutage[] {
  return state
    .memo(nodeOutages)
    .toSorted(bySince(state.now))
    .slice(0, NODES_WHOSE_PODS_ARE_READ);
}

export function podsOnDownNode(
  state: ClusterView,
  outage: NodeOutage,
): readonly Pod[] {
  const node = outage.node.metadata.name;
  return state.memo(firstOutages).includes(outage)
    ? state.list(Pod, { node }).items
    : [];
}

function openRequestsByNode(
  state: ClusterView,
): Map<string | undefined, CertificateSigningRequest[]> {
  return Map.groupBy(state.memo(openRequests), nodeOfRequest);
}

/** A kubelet asks under a bootstrap identity only when it has no valid certificate. */
function isFromBootstrapper({ spec }: CertificateSigningRequest): boolean {
  return /^system:bootstrap:|:node-bootstrapper$/.test(spec.username ?? '');
}

/** A host that still asks for a client certificate is alive, and locked out for want of it. */
export function awaitedRequests(
  state: ClusterView,
  { node, since = 0, silent }: NodeOutage,
): CertificateSigningRequest[] {
  const byNode = state.memo(openRequestsByNode);
  // Some dumps drop the request, and with it the name of a host that asks as a bootstrapper.
  const nameless = (silent ? (byNode.get(undefined) ?? []) : []).filter(
    ({ spec }) => spec.signerName === KUBELET_CLIENT && !spec.requested,
  );
  return [...(byNode.get(node.metadata.name) ?? []), ...nameless.slice(-1)]
    .filter(({ spec }) => spec.signerName !== KUBELET_SERVING)
    .filter(
      request =>
        (createdAt(request) ?? state.now) > since - MINUTE ||
        isFromBootstrapper(request),
    );
}

/** The parts that the findings about a silent and an unready node share. */
export function outageFinding(
  state: ClusterView,
  outage: NodeOutage,
): Omit<Finding, 'severity' | 'title' | 'explanation'> {
  const { node, since } = outage;
  const { name } = node.metadata;
  const ready = conditionOf(node, 'Ready');
  const planned = plannedChange(node);
  return {
    object: refOf(node),
    since,
    onset: 'exact',
    reach: { nodes: [name] },
    evidence: ready ? [conditionEvidence(node, ready)] : [],
    dependsOn: awaitedRequests(state, outage).map(refOf),
    values: { node: name },
    // An autoscaler that stops machines rather than deleting them leaves their Nodes for good.
    role: isParked(node) ? 'contributing' : undefined,
    ...(!state.get(Node, name).object && {
      plannedUntil: (since ?? state.now) + UNREAD_PATIENCE,
    }),
    ...(planned && {
      plannedUntil: (since ?? state.now) + planned.patience,
      meanwhile: `Node ${name} is away: it is ${planned.what}.`,
    }),
  };
}

/** Stands for the nodes that fail together, where blaming one would be to pick a victim. */
export const ALL_NODES = ref(Node, '*');

/** What a finding about a node that is down becomes when all the others are down too. */
export function noReadyNode(state: ClusterView): Partial<Finding> {
  if (!state.memo(isEveryNodeDown)) return {};
  return {
    severity: 'critical',
    reach: 'all',
    alike: {
      key: 'no-ready-node',
      describe: ([first]) => ({
        object: ALL_NODES,
        title: `None of the ${state.known(Node).length} nodes is Ready`,
        explanation: `No pod can start anywhere, so look for what the nodes share. ${first.explanation}`,
      }),
    },
  };
}
