import { isRecord } from '../../../state/shapes/shape';

type Fields = Record<string, unknown>;

/** The items of a list or a bare array. Go writes an empty list as `null`. */
export function itemsOf(document: unknown): unknown[] | undefined {
  if (Array.isArray(document)) return document;
  if (document === null) return [];
  if (!isRecord(document)) return undefined;
  const items = 'items' in document ? document.items : document.Items;
  if (items === null) return [];
  return Array.isArray(items) ? items : undefined;
}

/** The value as a Kubernetes object, if it is one. */
export function asObject(
  value: unknown,
): (Fields & { metadata: Fields }) | undefined {
  if (!isRecord(value) || !isRecord(value.metadata)) return undefined;
  const conditions = isRecord(value.status) && value.status.conditions;
  // YAML that lost its quotes has `status: True` as a boolean.
  for (const condition of Array.isArray(conditions) ? conditions : []) {
    if (isRecord(condition) && typeof condition.status === 'boolean') {
      condition.status = condition.status ? 'True' : 'False';
    }
  }
  return value as Fields & { metadata: Fields };
}
