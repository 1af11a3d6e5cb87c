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
}

export function queryKey({
  kind,
  namespace,
  name,
  labels,
  node,
}: Query): string {
  const selector =
    labels &&
    Object.entries(labels)
      .map(([key, value]) => `${key}=${value}`)
      .sort()
      .join(',');
  return [kind.id, kind.version, namespace, name, selector, node].join('|');
}
