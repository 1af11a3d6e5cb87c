import { Pack } from '../../core/Pack';
import { Node } from '../../model/kinds/core';
import { PodDisruptionBudget } from '../../model/kinds/workloads';
import { drainStuck } from './drainStuck';
import { nodeClockSkew } from './nodeClockSkew';
import { nodeLeasesAllStale } from './nodeLeasesAllStale';
import { nodeLeaseStale } from './nodeLeaseStale';
import { nodeNotReady } from './nodeNotReady';
import { nodePressure } from './nodePressure';
import { nodeSandboxFailing } from './nodeSandboxFailing';

export const nodes: Pack = {
  id: 'nodes',
  title: 'Nodes',
  kinds: [Node, PodDisruptionBudget],
  checks: [
    nodeClockSkew,
    nodeLeaseStale,
    nodeLeasesAllStale,
    drainStuck,
    nodeNotReady,
    nodePressure,
    nodeSandboxFailing,
  ],
};
