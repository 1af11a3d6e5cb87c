import {
  derived,
  fields,
  listOf,
  message,
  number,
  Shape,
  text,
  textMap,
  texts,
} from './shape';
import { readCaBundle } from './x509';

const ANNOTATIONS_READ =
  /^(olm\.(operatorGroup|operatorNamespace|providedAPIs)|machineconfiguration\.openshift\.io\/(currentConfig|desiredConfig|currentImage|desiredImage|desiredDrain|lastAppliedDrain|reason|state)|endpoints\.kubernetes\.io\/last-change-trigger-time|karpenter\.sh\/do-not-disrupt|weave\.works\/kured-reboot-in-progress)$/;

const name: Shape<string> = value => text(value) ?? '';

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

export const serviceReference = fields({ namespace: text, name, port: number });
export type ServiceReference = ReturnType<typeof serviceReference>;

export const authorities = listOf(
  fields({ subject: text, notBefore: text, notAfter: text }),
);

/** Swaps an object's `caBundle` for `authorities`: who is in it, and for how long. */
export function withAuthorities<T>(shape: Shape<T>): Shape<T> {
  return derived(
    source =>
      typeof source.caBundle === 'string'
        ? { ...source, authorities: readCaBundle(source.caBundle) }
        : source,
    shape,
  );
}
