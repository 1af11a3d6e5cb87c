import { latest, MINUTE, SECOND, timeOf } from '../core/time';
import { Node } from './kinds/core';

export interface PlannedChange {
  /** Follows "Node X is": "being removed by Karpenter". */
  what: string;
  /** A controller is driving it, so it is meant to end. A cordon by hand may last for days. */
  automatic: boolean;
  /** How long the node may be away. */
  patience: number;
  since?: number;
}

const AUTOSCALER_TAINT = 'ToBeDeletedByClusterAutoscaler';
const REMOVAL_TAINTS: [RegExp, string][] = [
  [/^karpenter\.sh\/disrupt(ed|ion)$/, 'being removed by Karpenter'],
  [
    new RegExp(`^${AUTOSCALER_TAINT}$`),
    'being removed by the cluster autoscaler',
  ],
  [
    /^aws-node-termination-handler\/|^cloud\.google\.com\/impending-node-termination$/,
    'being reclaimed by its cloud',
  ],
  [/^node\.cloudprovider\.kubernetes\.io\/shutdown$/, 'shut down in its cloud'],
];

export function machineConfig(
  { metadata }: Node,
  key: string,
): string | undefined {
  return metadata.annotations[`machineconfiguration.openshift.io/${key}`];
}

/** A layered image can change while the rendered configuration stays the same. */
export function isBeingUpdated(node: Node): boolean {
  const differs = (what: string) =>
    (machineConfig(node, `current${what}`) ?? '') !==
    (machineConfig(node, `desired${what}`) ?? '');
  return differs('Config') || differs('Image') || isDraining(node);
}

/** The machine-config operator has asked for a drain that is not yet done. */
export function isDraining(node: Node): boolean {
  const wanted = machineConfig(node, 'desiredDrain') ?? '';
  return (
    wanted.startsWith('drain-') &&
    wanted !== machineConfig(node, 'lastAppliedDrain')
  );
}

/** The node's daemon has given up on its configuration. */
export function isUpdateFailing(node: Node): boolean {
  return /^(Degraded|Unreconcilable)$/.test(machineConfig(node, 'state') ?? '');
}

export function isParked({ spec: { taints } }: Node): boolean {
  return [AUTOSCALER_TAINT, 'node.cloudprovider.kubernetes.io/shutdown'].every(
    key => taints.some(each => each.key === key),
  );
}

/** Why a node is cordoned or away on purpose. A mark never promises that it will return. */
export function plannedChange(node: Node): PlannedChange | undefined {
  const { taints, unschedulable } = node.spec;
  const taint = (key: string) => taints.find(each => each.key === key);
  const since = latest([
    timeOf(node.metadata.deletionTimestamp),
    timeOf(taint('node.kubernetes.io/unschedulable')?.timeAdded),
    Number(taint(AUTOSCALER_TAINT)?.value) * SECOND || undefined,
  ]);
  const removal = REMOVAL_TAINTS.find(([key]) =>
    taints.some(each => key.test(each.key ?? '')),
  )?.[1];
  const deleted = node.metadata.deletionTimestamp && 'being removed';
  const rebooting =
    node.metadata.annotations['weave.works/kured-reboot-in-progress'];
  const updated = (isBeingUpdated(node) || rebooting) && 'being updated';
  const automatic = removal || deleted || updated;
  if (!automatic && !unschedulable) return undefined;
  return {
    what: automatic || 'cordoned',
    automatic: Boolean(automatic),
    patience: (removal || deleted ? 20 : 30) * MINUTE,
    since,
  };
}
