import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { conditionEvidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { changedAt, conditionOf } from '../../core/objects';
import { listed, quote } from '../../core/prose';
import { refOf } from '../../core/refs';
import { earliest } from '../../core/time';
import { Node } from '../../model/kinds/core';
import { isNodeDown } from '../../model/nodeOutage';
import { cutOffPods, failingAgents } from '../../model/podNetwork';
import { ALL_NODES } from './outageFinding';

const PRESSURES = [
  'DiskPressure',
  'MemoryPressure',
  'PIDPressure',
  'NetworkUnavailable',
];

/** The network plugin sets this condition, or the cloud's route controller does. */
function withoutNetwork(
  state: ClusterView,
  node: string,
  since?: number,
): Partial<Finding> {
  return {
    subject: 'network',
    dependsOn: state
      .memo(failingAgents)
      .filter(each => each.pod.spec.nodeName === node)
      .map(each => refOf(each.pod)),
    explains: cutOffPods(state, new Map([[node, since]])),
    alike: {
      key: 'network-unavailable',
      describe: findings => ({
        object: ALL_NODES,
        title: `${findings.length} nodes report NetworkUnavailable`,
        explanation: `Nodes ${listed(findings.map(each => each.object.name))} have no routes for their pods, so suspect the network plugin or the cloud's route table. ${findings[0].explanation}`,
      }),
    },
  };
}

export const nodePressure: Check = {
  id: 'node-pressure',
  acceptsRows: true,
  subject: 'nodes',
  finds: 'Warning. Disk, memory or PID pressure, or `NetworkUnavailable`.',
  graceSeconds: 900,
  *run(state) {
    for (const node of state.known(Node)) {
      const { name } = node.metadata;
      const pressures = PRESSURES.flatMap(
        type => conditionOf(node, type, 'True') ?? [],
      );
      if (!pressures.length || isNodeDown(state, name)) continue;
      const types = listed(pressures.map(each => each.type ?? ''));
      yield {
        object: refOf(node),
        severity: 'warning',
        title: `Node ${name} reports ${types}`,
        explanation: `Node ${name} reports ${types}: ${quote(pressures[0].message)} It takes no new pods, and may evict those that it has.`,
        evidence: pressures.map(each => conditionEvidence(node, each)),
        since: earliest(pressures.map(changedAt)),
        reach: { nodes: [name] },
        values: { node: name },
        ...(types === 'NetworkUnavailable' &&
          withoutNetwork(state, name, changedAt(pressures[0]))),
      };
    }
  },
};
