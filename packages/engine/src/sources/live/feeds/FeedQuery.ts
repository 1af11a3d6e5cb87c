import { Kind, ObjectOf } from '../../../state/kinds';
import { Query } from '../../../state/Query';
import { isRecord } from '../../../state/shapes/shape';
import { trim } from '../../../state/trim';

/** What one feed reads. */
export interface FeedQuery extends Query {
  /** No selector names several namespaces, so all are asked for and only these are kept. */
  namespaces?: readonly string[];
}

/** The trimmed object, if the feed keeps it. */
export function keptOf(
  { kind, namespaces }: FeedQuery,
  raw: unknown,
): ObjectOf<Kind> | undefined {
  const namespace =
    isRecord(raw) && isRecord(raw.metadata) && raw.metadata.namespace;
  return namespaces && !namespaces.includes(String(namespace))
    ? undefined
    : trim(kind, raw);
}

/** The parts of the cluster that the feed holds whole. */
export function partsOf({ namespaces, ...query }: FeedQuery): Query[] {
  return namespaces?.map(namespace => ({ ...query, namespace })) ?? [query];
}
