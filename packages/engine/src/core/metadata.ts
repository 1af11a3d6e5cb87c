import {
  commonText,
  fields,
  listOf,
  message,
  Shape,
  text,
  textMap,
  texts,
} from './shape';

export const name: Shape<string> = value => text(value) ?? '';

/** Annotations may hold anything, so a kind names the few that checks read. */
export function metadataWith(annotations: RegExp) {
  return fields({
    name,
    namespace: commonText,
    creationTimestamp: text,
    deletionTimestamp: text,
    labels: textMap(),
    annotations: textMap(annotations),
    ownerReferences: listOf(fields({ apiVersion: text, kind: text, name })),
  });
}

export const metadata = metadataWith(/^$/);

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
