import { KubeObject } from '../../../core/Kind';
import { Query } from '../../../core/Query';
import { isRecord } from '../../../core/shape';
import { trim } from '../../../model/trim';

/** What one feed reads. */
export interface FeedQuery extends Query {
  /** No selector names several namespaces, so all are asked for and only these are kept. */
  namespaces?: readonly string[];
}

/** The trimmed object, if the feed keeps it. */
export function keptOf(
  { kind, namespaces }: FeedQuery,
  raw: unknown,
): KubeObject | undefined {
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
