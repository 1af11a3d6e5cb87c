import { conditionOf, createdAt } from '../../state/objects';
import { refOf } from '../../state/refs';
import { quote, sentences } from '../../util/prose';
import { MINUTE } from '../../util/time';
import { Check, Finding } from '../Check';
import { nodeOutages } from './nodeOutage';
import { outageFinding, podsOnDownNode } from './outageFinding';

export const nodeNotReady: Check = {
  id: 'node-not-ready',
  subject: 'nodes',
  graceSeconds: 900,
  run(state, now) {
    const outages = [...state.memo(nodeOutages, now).values()].filter(
      each => !each.silent,
    );
    const withoutNetwork = outages
      .filter(each => each.noNetwork)
      .sort((a, b) => (a.since ?? now) - (b.since ?? now));
    return outages.map((outage): Finding => {
      const { node, noNetwork, since = now } = outage;
      const { name } = node.metadata;
      const finding = outageFinding(state, outage, now);
      const joining = since - (createdAt(node) ?? 0) < MINUTE;
      const plugins = podsOnDownNode(state, outage, now).filter(
        pod => noNetwork && pod.spec.hostNetwork,
      );
      return {
        meanwhile: joining ? `Node ${name} is joining the cluster.` : undefined,
        ...finding,
        severity: 'warning',
        effect: `node ${name} is not ready`,
        title: `Node ${name} ${joining ? 'has never become Ready' : 'is NotReady'}${noNetwork ? ': it has no pod network' : ''}`,
        explanation: sentences(
          `The kubelet of node ${name} runs, but reports that it is not ready: ${quote(conditionOf(node, 'Ready')?.message)}`,
          'No new pod is placed there.',
        ),
        dependsOn: [
          ...(finding.dependsOn ?? []),
          ...plugins.map(refOf),
          // Nodes that all lack a network lack the same plugin.
          ...(noNetwork ? [refOf(withoutNetwork[0].node)] : []),
        ],
      };
    });
  },
};
