import { ClusterState } from '../../../core/ClusterState';
import { conditionOf } from '../../../core/objects';
import { DAY, latest, MINUTE, SECOND, timeOf } from '../../../core/time';
import { Lease, Node } from '../../../model/kinds/core';
import { Pod } from '../../../model/kinds/workloads';
import { NODE_LEASES } from '../../../model/leases';
import { Folder } from './Folder';

/** What a capture's objects say of the time. */
interface ClockReading {
  /** The newest thing that has happened. */
  newest?: number;
  /** The newest renewal by nodes that are not down, or by leaders that agree. */
  renewed?: number;
  /** That, or a Ready node's heartbeat: these go on until the capture is taken. */
  alive?: number;
}

/** Live leases were all renewed within this of each other. */
const TOGETHER = 30 * SECOND;
/** The scheduler and the controller manager often stop together, so two prove nothing. */
const AGREEING_LEADERS = 3;
/** How far apart two right clocks can seem. A kubelet with no news reports every five minutes. */
const SLACK = { lease: MINUTE, heartbeat: 6 * MINUTE };

/** Whose clock renews a lease. Holders are named for their host or pod, then `_` and an id. */
function writerOf(lease: Lease, state: ClusterState): string {
  const { name, namespace, labels } = lease.metadata;
  if (namespace === NODE_LEASES) return name;
  const holder =
    labels['kubernetes.io/hostname'] ??
    lease.spec.holderIdentity?.split('_')[0] ??
    name;
  return state.find(Pod, holder, namespace)?.spec.nodeName ?? holder;
}

export function readClocks(
  state: ClusterState,
  folders: readonly Folder[],
): ClockReading {
  const isUp = ({ node }: { node: string }) => {
    const object = state.find(Node, node);
    return !object || conditionOf(object, 'Ready', 'True') !== undefined;
  };
  const timesIn = (which: 'newest' | 'heartbeats') =>
    folders.flatMap(({ clocks }) =>
      [...clocks[which]].map(([node, at]) => ({ node, at })),
    );
  const renewals = state.all(Lease).map(lease => ({
    node: writerOf(lease, state),
    at: timeOf(lease.spec.renewTime) ?? 0,
    isNodes: lease.metadata.namespace === NODE_LEASES,
  }));
  const nodeLeases = renewals.filter(each => each.isNodes && isUp(each));
  const heartbeats = timesIn('heartbeats').filter(isUp);

  // A node's clock is wrong if it alone is ahead of the other nodes that are up, and of the control plane.
  const [ofNodes, slack] = nodeLeases.length
    ? [nodeLeases, SLACK.lease]
    : [heartbeats, SLACK.heartbeat];
  const [first, second] = ofNodes.toSorted((a, b) => b.at - a.at);
  const written = [...timesIn('newest'), ...renewals];
  // With only two nodes, any other writer can side with it.
  const canConfirm = (node: string) =>
    ofNodes.length > 2 ? !node : node !== first.node;
  const isAhead =
    second &&
    first.at - second.at > slack &&
    !written.some(
      ({ node, at }) => canConfirm(node) && Math.abs(at - first.at) <= slack,
    );
  const timesOf = (some: readonly { node: string; at: number }[]) =>
    some
      .filter(({ node, at }) => at && !(isAhead && node === first.node))
      .map(({ at }) => at);

  const leaders = timesOf(renewals.filter(isUp)).sort((a, b) => b - a);
  const agree = leaders[0] - leaders[AGREEING_LEADERS - 1] <= TOGETHER;
  const renewed =
    latest(timesOf(nodeLeases)) ?? (agree ? leaders[0] : undefined);
  const alive = latest([renewed, ...timesOf(heartbeats)]);

  // So is a writer's that is over a day ahead of all else, in a cluster that is alive.
  const [top, next] = written
    .filter(each => timesOf([each]).length)
    .sort((a, b) => b.at - a.at);
  const isStray =
    alive && next && top.node && top.at - Math.max(next.at, alive) > DAY;
  return { newest: (isStray ? next : top)?.at, renewed, alive };
}
