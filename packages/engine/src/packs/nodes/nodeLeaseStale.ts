import { Check } from '../../core/Check';
import { present } from '../../core/collections';
import { conditionOf } from '../../core/objects';
import { plural, quote, sentences } from '../../core/prose';
import { refOf } from '../../core/refs';
import { formatMoment } from '../../core/time';
import { leaseEvidence } from '../../model/leases';
import { isControlPlaneNode, nodeOutages } from '../../model/nodeOutage';
import { plannedChange } from '../../model/plannedChange';
import { outageFinding, podsOnDownNode } from '../nodes/outageFinding';
import { noReadyNode } from './outageFinding';

export const nodeLeaseStale: Check = {
  id: 'node-lease-stale',
  acceptsRows: true,
  subject: 'leases',
  finds:
    "Warning. A node's lease has expired, or it is `Ready=Unknown`. Critical for a control-plane node, or if no node is Ready.",
  graceSeconds: 300,
  *run(state) {
    for (const outage of state.memo(nodeOutages)) {
      if (!outage.silent) continue;
      const { node, lease, since } = outage;
      const { name } = node.metadata;
      const finding = outageFinding(state, outage);
      const planned = plannedChange(node);
      const pods = podsOnDownNode(state, outage).length;
      const said = conditionOf(node, 'Ready', 'Unknown')?.message;
      yield {
        ...finding,
        severity: isControlPlaneNode(node) ? 'critical' : 'warning',
        title: `Node ${name} has stopped reporting${planned?.automatic ? ` while ${planned.what}` : ''}`,
        explanation: sentences(
          `The kubelet of node ${name} has sent no heartbeat${since ? ` since ${formatMoment(since)}` : ''}: the machine is down or cut off, or its kubelet has stopped.`,
          state.paste && said && `Its condition reads ${quote(said)}`,
          planned && `It was ${planned.what}, which should have ended by now.`,
          conditionOf(node, 'Ready', 'True') &&
            'It still reads Ready, as no controller manager has marked it; a slow clock on the node would look the same.',
          pods && `It ran ${plural(pods, 'pod')}.`,
        ),
        evidence: present(lease && leaseEvidence(lease), finding.evidence),
        alsoAbout: lease && [refOf(lease)],
        ...noReadyNode(state),
      };
    }
  },
};
