import { hash } from 'node:crypto';
import { Kind, KubeObject } from '../../../core/Kind';
import { hasLabels } from '../../../core/objects';
import { Query, queryKey } from '../../../core/Query';
import { fields, text, textMap } from '../../../core/shape';
import { trim } from '../../../model/trim';

/** What one feed reads. */
export interface FeedQuery extends Query {
  /** What it keeps, where no selector can say that: more is asked for, and the rest dropped. */
  parts?: readonly Query[];
  /** A label that all `parts` have, by which the API server can leave out most other objects. */
  byLabel?: string;
  /** Where this cluster serves the kind. */
  served?: Pick<Kind, 'apiVersion' | 'plural' | 'namespaced'>;
  pageSize?: number;
  /** The list is cut after so many pages. */
  pageLimit?: number;
  keep?(object: KubeObject): boolean;
}

const identity = fields({
  metadata: fields({ name: text, namespace: text, labels: textMap() }),
});

export function feedKey(query: FeedQuery): string {
  const { parts = [], byLabel, served } = query;
  // Those of no namespace are the packs' labels, which do not change.
  const placed = parts.filter(part => part.namespace).map(queryKey);
  const key = [
    queryKey(query),
    placed,
    parts.length,
    byLabel,
    served?.apiVersion,
  ].join('|');
  return placed.length ? hash('sha1', key, 'base64') : key;
}

/** The kind, for building paths. */
export function servedKind({ kind, served }: FeedQuery): Kind {
  return served ? { ...kind, ...served } : kind;
}

function isIn(
  { namespace, name, node, labels }: Query,
  object: ReturnType<typeof identity> & { spec?: { nodeName?: string } },
): boolean {
  const { metadata, spec } = object;
  return (
    (namespace === undefined || namespace === metadata.namespace) &&
    (name === undefined || name === metadata.name) &&
    (!node || node === spec?.nodeName) &&
    (!labels || hasLabels(metadata.labels, labels))
  );
}

/** The trimmed object, if the feed keeps it. */
export function keptOf(query: FeedQuery, raw: unknown): KubeObject | undefined {
  if (query.parts && !wouldHold(query, identity(raw))) return undefined;
  const object = trim(query.kind, raw);
  return object && query.keep?.(object) !== false ? object : undefined;
}

/** The parts of the cluster that the feed holds whole. */
export function partsOf(query: FeedQuery): readonly Query[] {
  return query.parts ?? [query];
}

/** Whether the feed would hold `object`, if that is still there. */
export function wouldHold(
  query: FeedQuery,
  object: Parameters<typeof isIn>[1],
): boolean {
  return partsOf(query).some(part => isIn(part, object));
}
