import { Check } from '../../core/Check';
import { evidence } from '../../core/evidence';
import { ref, refOf } from '../../core/refs';
import { formatDuration, MINUTE } from '../../core/time';
import { Lease, Node } from '../../model/kinds/core';
import { NODE_LEASES } from '../../model/leases';
import { clockOffset } from '../../model/nodeOutage';

export const nodeClockSkew: Check = {
  id: 'node-clock-skew',
  subject: 'leases',
  finds: "Warning. A Ready node's clock is wrong.",
  graceSeconds: 300,
  *run(state) {
    for (const node of state.known(Node)) {
      const offset = clockOffset(state, node);
      if (offset === undefined) continue;
      const { name } = node.metadata;
      const amount = formatDuration(
        Math.round(Math.abs(offset) / MINUTE) * MINUTE,
      );
      const skew = `about ${amount} ${offset > 0 ? 'ahead' : 'behind'}`;
      yield {
        object: refOf(node),
        severity: 'warning',
        title: `The clock of node ${name} is ${skew}`,
        explanation: `Node ${name} is alive and Ready, but the times that it writes in its lease are ${skew}. With such a clock, new certificates and tokens can look invalid there, and its logs and metrics are misdated.`,
        evidence: [
          evidence(
            ref(Lease, name, NODE_LEASES),
            `renewTime is ${skew}, yet the node is Ready`,
          ),
        ],
        reach: { nodes: [name] },
        values: { node: name },
      };
    }
  },
};
