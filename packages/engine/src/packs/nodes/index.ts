import { changedAt, conditionOf } from '../../core/objects';
import { Pack } from '../../core/Pack';
import { refOf } from '../../core/refs';
import { Node } from '../../model/kinds/core';
import { PodDisruptionBudget } from '../../model/kinds/workloads';
import { budgetAllowsNoEviction } from './budgetAllowsNoEviction';
import { drainStuck } from './drainStuck';
import { nodeClockSkew } from './nodeClockSkew';
import { nodeLeasesAllStale } from './nodeLeasesAllStale';
import { nodeLeaseStale } from './nodeLeaseStale';
import { nodeNotReady } from './nodeNotReady';
import { nodePressure } from './nodePressure';
import { nodeSandboxFailing } from './nodeSandboxFailing';
import { kubeletLog, kubeletMessages } from './kubeletMessages';
import { kubeletLogChecks } from './kubeletLogChecks';
import { nodeLogRules, nodeSymptomLogRules } from './nodeLogRules';
import { kubeletSkew, nodeFacts, noSchedulableNode } from './nodeBlockers';
import { nodeChanges } from './nodeChanges';
import { printedNodes } from './printedNodes';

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
    ...kubeletLogChecks,
    ...nodeLogRules.checks,
    ...nodeSymptomLogRules.checks,
  ],
  activity: state =>
    state.known(Node).map(node => ({
      at: changedAt(conditionOf(node, 'Ready', 'True')),
      text: `Node ${node.metadata.name} became Ready.`,
      object: refOf(node),
    })),
  changes: [nodeChanges],
  facts: nodeFacts,
  upgradeChecks: [kubeletSkew, budgetAllowsNoEviction],
  readinessChecks: [noSchedulableNode],
  messages: [
    kubeletMessages,
    nodeLogRules.message,
    nodeSymptomLogRules.message,
  ],
  logWriters: [kubeletLog],
  printed: [printedNodes],
};
