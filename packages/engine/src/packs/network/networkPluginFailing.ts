import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { distinct, uniqueBy } from '../../core/collections';
import { Finding } from '../../core/Finding';
import { listed, plural, quote, sentences } from '../../core/prose';
import { describeRef, refOf } from '../../core/refs';
import { bySince } from '../../core/time';
import { workloadsOf } from '../../model/components';
import { wantedReplicas } from '../../model/ownership';
import { failingAgents } from '../../model/podNetwork';
import {
  isBeyondOneWorkload,
  POD_NETWORK,
  sharedByNodes,
  StuckSandbox,
  stuckSandboxes,
} from '../../model/stuckSandboxes';
import { warningEvidence } from '../../model/warnings';
import { multus, Plugin, PLUGINS } from './components';

/** The plugin that an error names, else the only one that the cluster has. */
function pluginIn(state: ClusterView, message = ''): Plugin | undefined {
  // A pod's name may be anything.
  const error = message.replace(/ for pod \\?"[^"]*"| k8s_\S+/g, '');
  const installed = PLUGINS.filter(each =>
    workloadsOf(state, each).some(wantedReplicas),
  );
  return (
    [...installed, ...PLUGINS, multus].find(each => each.named.test(error)) ??
    (installed.length === 1 ? installed[0] : undefined)
  );
}

function describe(
  state: ClusterView,
  plugin: Plugin | undefined,
  stuck: StuckSandbox[],
  nodes: string[],
): Finding {
  const [{ event, fault, since, node }] = stuck;
  const workloads = plugin ? workloadsOf(state, plugin) : [];
  const agent = workloads.find(wantedReplicas) ?? workloads.at(0);
  const name = plugin?.name ?? 'The network plugin';
  const shared = sharedByNodes(state, nodes);
  const where = `${nodes.length} nodes${shared ? ` of ${shared}` : ''}`;
  const failing = state
    .memo(failingAgents)
    .filter(
      each => each.component.subject === 'network' && nodes.includes(each.node),
    );
  const isFull = fault === 'addresses';
  return {
    object: agent ? refOf(agent) : POD_NETWORK,
    identity: name,
    alsoAbout: [POD_NETWORK],
    severity: 'warning',
    title: isFull
      ? `${name} has no address left for pods on ${where}`
      : `${name} gives new pods no network on ${where}`,
    effect: `new pods get no network on ${where}`,
    explanation: sentences(
      `${plural(stuck.length, 'pod')} cannot start on nodes ${listed(nodes)}: ${quote(event.message?.replace(/^.*?(?=plugin type=)/, ''), 300)}`,
      isFull
        ? `Their subnet or pool is used up, or addresses have leaked.`
        : 'The nodes fail alike, so the fault is in what they share.',
      agent && `The plugin runs as ${describeRef(agent)}.`,
    ),
    evidence: uniqueBy(stuck, each => each.node)
      .slice(0, 5)
      .map(each => warningEvidence(each.event)),
    since,
    explains: stuck.map(each => refOf(each.pod)),
    // One agent that is down does not explain the other nodes.
    dependsOn:
      2 * failing.length >= nodes.length
        ? failing.map(each => refOf(each.pod))
        : [],
    reach: { only: `pods that start on nodes ${listed(nodes)}` },
    values: { node, case: isFull ? 'addresses' : 'error' },
  };
}

export const networkPluginFailing: Check = {
  id: 'network-plugin-failing',
  subject: 'network',
  finds:
    'Warning. On several Ready nodes the network plugin fails for new pods, or has no address for them.',
  graceSeconds: 600,
  *run(state) {
    const all = state
      .memo(stuckSandboxes)
      .filter(each => each.fault === 'network' || each.fault === 'addresses')
      .sort(bySince(state.now));
    for (const [plugin, stuck] of Map.groupBy(all, each =>
      pluginIn(state, each.event.message),
    )) {
      const nodes = distinct(stuck.map(each => each.node)).sort();
      if (nodes.length > 1 && isBeyondOneWorkload(state, stuck))
        yield describe(state, plugin, stuck, nodes);
    }
  },
};
