import { Kind } from './Kind';

/** A part of a cluster that one list request can read. */
export interface Query {
  kind: Kind;
  namespace?: string;
  name?: string;
  /** An equality label selector. */
  labels?: Readonly<Record<string, string | undefined>>;
  /** Pods only: `spec.nodeName`. */
  node?: string;
  /** An equality field selector. It narrows what is fetched, and not what a look-up returns. */
  fields?: Readonly<Record<string, string | undefined>>;
}

function selectorKey(selector: Query['labels']): string | undefined {
  return (
    selector &&
    Object.keys(selector)
      .sort()
      .map(key => `${key}=${selector[key]}`)
      .join(',')
  );
}

export function queryKey({
  kind,
  namespace = '',
  name = '',
  labels,
  node = '',
  fields,
}: Query): string {
  const place = `${kind.id}|${kind.version}|${namespace}|${name}`;
  return labels || node || fields
    ? `${place}|${selectorKey(labels) ?? ''}|${node}|${selectorKey(fields) ?? ''}`
    : place;
}
