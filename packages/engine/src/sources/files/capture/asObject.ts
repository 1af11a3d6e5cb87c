import { isRecord } from '../../../core/shape';

type Fields = Record<string, unknown>;
export type RawObject = Fields & { metadata: Fields };

/** The items of a list or a bare array. Go writes an empty list as `null`. */
export function itemsOf(document: unknown): unknown[] | undefined {
  if (Array.isArray(document)) return document;
  if (document === null) return [];
  if (!isRecord(document)) return undefined;
  const items = 'items' in document ? document.items : document.Items;
  if (items === null) return [];
  return Array.isArray(items) ? items : undefined;
}

/** Maps whose keys are a user's own. */
const FREE_KEYS = /^(?:labels|annotations|matchLabels|selector|nodeSelector)$/i;

function withJsonNames(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withJsonNames);
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [
      key.replace(/^(?:API|UID|[A-Z])/, start => start.toLowerCase()),
      FREE_KEYS.test(key) ? child : withJsonNames(child),
    ]),
  );
}

/** Until 2018, `cluster-info dump` wrote Go's field names, with the metadata among them. */
function fromGoNames(value: unknown): unknown {
  const isInternal =
    isRecord(value) &&
    !value.metadata &&
    value.uid &&
    (value.Spec || value.InvolvedObject);
  return isInternal
    ? { ...(withJsonNames(value) as Fields), metadata: value }
    : value;
}

/** The value as a Kubernetes object, if it is one. */
export function asObject(item: unknown): RawObject | undefined {
  const value = fromGoNames(item);
  if (!isRecord(value) || !isRecord(value.metadata)) return undefined;
  const conditions = isRecord(value.status) && value.status.conditions;
  // YAML that lost its quotes has `status: True` as a boolean.
  for (const condition of Array.isArray(conditions) ? conditions : []) {
    if (isRecord(condition) && typeof condition.status === 'boolean') {
      condition.status = condition.status ? 'True' : 'False';
    }
  }
  return value as RawObject;
}
