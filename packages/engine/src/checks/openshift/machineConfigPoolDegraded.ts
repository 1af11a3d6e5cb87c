import { changedAt, conditionOf, selects } from '../../state/objects';
import { ref, refOf } from '../../state/refs';
import { quote } from '../../util/prose';
import { Check, Finding } from '../Check';
import { conditionEvidence } from '../evidence';
import { isNodeDown } from '../nodes/nodeOutage';
import { isBeingUpdated, isUpdateFailing } from '../nodes/plannedChange';
import { reportedNodes } from '../nodes/reportedNodes';

export const machineConfigPoolDegraded: Check = {
  id: 'machineconfigpool-degraded',
  subject: 'nodes',
  graceSeconds: 900,
  run: (state, now) =>
    state.known('MachineConfigPool').flatMap((pool): Finding[] => {
      const { metadata, spec, status } = pool;
      // `Degraded` sums up the others, and often has no message.
      const degraded =
        status.conditions.find(
          each => /.Degraded$/.test(each.type ?? '') && each.status === 'True',
        ) ?? conditionOf(pool, 'Degraded', 'True');
      const condition =
        degraded ??
        (spec.paused ? undefined : conditionOf(pool, 'Updating', 'True'));
      if (!condition) return [];
      const inHand = state
        .known('Node')
        .filter(
          node =>
            spec.nodeSelector &&
            selects(spec.nodeSelector, node.metadata.labels),
        )
        .filter(node =>
          // Only a node's own report degrades a pool; any node that is away keeps it Updating.
          degraded
            ? /^(Node)?Degraded$/.test(degraded.type ?? '') &&
              isUpdateFailing(node)
            : isBeingUpdated(node) ||
              isNodeDown(state, node.metadata.name, now),
        );
      const lostMasters = !degraded && metadata.name === 'master' ? state.memo(reportedNodes) : [];
      const progress = `${status.updatedMachineCount ?? 0} of ${status.machineCount ?? 0} nodes`;
      const title = `MachineConfigPool ${metadata.name} ${degraded ? 'is degraded' : `has updated ${progress}`}`;
      return [
        {
          object: refOf(pool),
          severity: 'warning',
          title,
          explanation: `${title}, so it rolls out nothing: ${quote(condition.message, 480)}`,
          evidence: [conditionEvidence(refOf(pool), condition)],
          since: changedAt(condition),
          // A pool whose node never returns only says Updating, so the node checks judge that.
          supporting: !degraded,
          meanwhile: degraded ? undefined : `${title}.`,
          dependsOn: [...inHand.map(refOf), ...lostMasters.map(each => ref('Node', each.name))],
          values: { node: inHand[0]?.metadata.name },
        },
      ];
    }),
};
