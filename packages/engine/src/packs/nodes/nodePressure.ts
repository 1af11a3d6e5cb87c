import { Check } from '../../core/Check';
import { conditionEvidence } from '../../core/evidence';
import { changedAt, conditionOf } from '../../core/objects';
import { listed, quote } from '../../core/prose';
import { refOf } from '../../core/refs';
import { earliest } from '../../core/time';
import { Node } from '../../model/kinds/core';
import { isNodeDown } from '../../model/nodeOutage';

const PRESSURES = [
  'DiskPressure',
  'MemoryPressure',
  'PIDPressure',
  'NetworkUnavailable',
];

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
      };
    }
  },
};
