import { Kind, KubeObject } from '../../../core/Kind';
import { hasLabels } from '../../../core/objects';
import { Query, queryKey } from '../../../core/Query';
import { fields, text, TextMap, textMap } from '../../../core/shape';
import { trim } from '../../../model/trim';

/** What one feed reads. */
export interface FeedQuery extends Query {
  /** No selector names several namespaces, so all are asked for and only these are kept. */
  namespaces?: readonly string[];
  /** Objects with all the labels of one of these are kept too. */
  selectors?: readonly TextMap[];
  /** A label that all `selectors` have, by which the API server can leave out most other objects. */
  byLabel?: string;
  /** Where this cluster serves the kind. */
  served?: Pick<Kind, 'apiVersion' | 'plural' | 'namespaced'>;
  pageSize?: number;
  /** The list is cut after so many pages. */
  pageLimit?: number;
  keep?(object: KubeObject): boolean;
}

const identity = fields({
  metadata: fields({ namespace: text, labels: textMap() }),
});

export function feedKey(query: FeedQuery): string {
  const { namespaces, selectors, byLabel, served } = query;
  return [
    queryKey(query),
    namespaces,
    selectors?.length,
    byLabel,
    served?.apiVersion,
  ].join('|');
}

/** The kind, for building paths. */
export function servedKind({ kind, served }: FeedQuery): Kind {
  return served ? { ...kind, ...served } : kind;
}

function isInParts(
  { namespaces, selectors }: FeedQuery,
  raw: unknown,
): boolean {
  if (!namespaces && !selectors) return true;
  const { namespace = '', labels } = identity(raw).metadata;
  return Boolean(
    namespaces?.includes(namespace) ||
    selectors?.some(each => hasLabels(labels, each)),
  );
}

/** The trimmed object, if the feed keeps it. */
export function keptOf(query: FeedQuery, raw: unknown): KubeObject | undefined {
  const object = isInParts(query, raw) ? trim(query.kind, raw) : undefined;
  return object && query.keep?.(object) !== false ? object : undefined;
}

/** The parts of the cluster that the feed holds whole. */
export function partsOf({
  namespaces,
  selectors,
  byLabel,
  served,
  ...query
}: FeedQuery): Query[] {
  if (!namespaces && !selectors) return [query];
  return [
    ...(namespaces ?? []).map(namespace => ({ ...query, namespace })),
    ...(selectors ?? []).map(labels => ({ ...query, labels })),
  ];
}

/** Whether the feed would hold `object`, if that is still there. */
export function wouldHold(
  query: FeedQuery,
  { metadata, spec }: KubeObject & { spec?: { nodeName?: string } },
): boolean {
  return partsOf(query).some(
    ({ namespace = metadata.namespace, name = metadata.name, node, labels }) =>
      namespace === metadata.namespace &&
      name === metadata.name &&
      (!node || node === spec?.nodeName) &&
      hasLabels(metadata.labels, labels ?? {}),
  );
}
