import { fields, listOf, message, Shape, text, textMap, texts } from './shape';

const ANNOTATIONS_READ =
  /^(olm\.(operatorGroup|operatorNamespace|providedAPIs)|machineconfiguration\.openshift\.io\/(currentConfig|desiredConfig|currentImage|desiredImage|desiredDrain|lastAppliedDrain|reason|state)|endpoints\.kubernetes\.io\/last-change-trigger-time|karpenter\.sh\/do-not-disrupt|weave\.works\/kured-reboot-in-progress)$/;

export const name: Shape<string> = value => text(value) ?? '';

export const metadata = fields({
  name,
  namespace: text,
  creationTimestamp: text,
  deletionTimestamp: text,
  labels: textMap(),
  annotations: textMap(ANNOTATIONS_READ),
  ownerReferences: listOf(fields({ apiVersion: text, kind: text, name })),
});

const condition = fields({
  type: text,
  status: text,
  reason: text,
  message,
  lastTransitionTime: text,
});
export type Condition = ReturnType<typeof condition>;
export const conditions = listOf(condition);

export const labelSelector = fields({
  matchLabels: textMap(),
  matchExpressions: listOf(
    fields({ key: text, operator: text, values: texts }),
  ),
});
export type LabelSelector = ReturnType<typeof labelSelector>;
