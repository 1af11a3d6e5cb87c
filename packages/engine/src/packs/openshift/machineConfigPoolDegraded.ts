import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { conditionFinding } from '../../core/conditionFinding';
import { Finding } from '../../core/Finding';
import { Condition } from '../../core/metadata';
import { conditionOf, selects } from '../../core/objects';
import { quote } from '../../core/prose';
import { ref, refOf } from '../../core/refs';
import { HOUR, isWithin } from '../../core/time';
import { Node } from '../../model/kinds/core';
import { isNodeDown } from '../../model/nodeOutage';
import { isBeingUpdated, isUpdateFailing } from '../../model/plannedChange';
import { reportedNodes } from '../../model/reportedNodes';
import { MachineConfigPool } from './kinds';

function nodesOf(
  state: ClusterView,
  { spec: { nodeSelector } }: MachineConfigPool,
): Node[] {
  return state
    .known(Node)
    .filter(
      node => nodeSelector && selects(nodeSelector, node.metadata.labels),
    );
}

function poolFinding(
  pool: MachineConfigPool,
  condition: Condition,
  fault: string,
  nodes: Node[],
): Finding {
  const title = `MachineConfigPool ${pool.metadata.name} ${fault}`;
  return {
    ...conditionFinding(pool, condition, title),
    explanation: `${title}, so it rolls out nothing: ${quote(condition.message, 480)}`,
    dependsOn: nodes.map(refOf),
    values: { node: nodes[0]?.metadata.name },
  };
}

/**
 * A pool whose node never returns only says Updating, so the node checks judge that.
 * It is at fault itself once it has had an hour for each node, and none is cordoned or down.
 */
function updating(
  state: ClusterView,
  pool: MachineConfigPool,
  condition: Condition,
): Finding {
  const { machineCount = 0, updatedMachineCount = 0 } = pool.status;
  const nodes = nodesOf(state, pool);
  const isDown = (node: Node) => isNodeDown(state, node.metadata.name);
  const finding = poolFinding(
    pool,
    condition,
    `has updated ${updatedMachineCount} of ${machineCount} nodes`,
    nodes.filter(node => isBeingUpdated(node) || isDown(node)),
  );
  const allowed = (Math.max(machineCount, nodes.length) + 1) * HOUR;
  const overdue =
    (nodes.length > 0 || (machineCount > 0 && !state.list(Node).complete)) &&
    !isWithin(finding.since ?? state.now, allowed, state.now) &&
    !nodes.some(node => node.spec.unschedulable || isDown(node));
  const lostMasters =
    pool.metadata.name === 'master' ? state.memo(reportedNodes) : [];
  return {
    ...finding,
    role: overdue ? undefined : 'contributing',
    meanwhile: `${finding.title}.`,
    dependsOn: [
      ...(finding.dependsOn ?? []),
      ...lostMasters.map(each => ref(Node, each.name)),
    ],
  };
}

export const machineConfigPoolDegraded: Check = {
  id: 'machineconfigpool-degraded',
  acceptsRows: true,
  subject: 'nodes',
  finds:
    'Warning. A pool cannot render, build or apply its configuration, or its update does not end.',
  graceSeconds: 900,
  run: state =>
    state.known(MachineConfigPool).flatMap(pool => {
      // `Degraded` sums up the others, and often has no message.
      const fault =
        pool.status.conditions.find(
          each => /.Degraded$/.test(each.type ?? '') && each.status === 'True',
        ) ?? conditionOf(pool, 'Degraded', 'True');
      if (fault) {
        // Only a node's own report degrades a pool, so one that is merely down is not the cause.
        const nodes = /^(Node)?Degraded$/.test(fault.type ?? '')
          ? nodesOf(state, pool).filter(isUpdateFailing)
          : [];
        return poolFinding(pool, fault, 'is degraded', nodes);
      }
      const progress = conditionOf(pool, 'Updating', 'True');
      return progress && !pool.spec.paused
        ? [updating(state, pool, progress)]
        : [];
    }),
};
