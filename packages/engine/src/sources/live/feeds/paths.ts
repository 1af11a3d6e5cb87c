import { distinct } from '../../../core/collections';
import { Kind } from '../../../core/Kind';
import { Query } from '../../../core/Query';
import { FeedQuery, servedKind } from './FeedQuery';

const NAMESPACE = /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/;
const LABEL_KEY =
  /^([a-z0-9.-]{1,253}\/)?[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?$/;
const LABEL_VALUE = /^([A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?)?$/;
const NAME_LIMIT = 1000;

/** Rights are checked before anything is looked up, so a name that nothing has tests them at no cost. */
export const NOBODY = 'cluster-health-access-check';

/** Where the kind's API lists its resources. */
export function apiPath(kind: Kind): string {
  return `${kind.group ? '/apis' : '/api'}/${kind.apiVersion}`;
}

function collectionPath(kind: Kind, namespace?: string): string {
  const scope =
    namespace && kind.namespaced
      ? `/namespaces/${encodeURIComponent(namespace)}`
      : '';
  return `${apiPath(kind)}${scope}/${kind.plural}`;
}

export function objectPath(
  kind: Kind,
  name: string,
  namespace?: string,
): string {
  return `${collectionPath(kind, namespace)}/${encodeURIComponent(name)}`;
}

/** Checks build queries from text that anyone may have written. No object fits one that is malformed. */
export function canMatch({
  namespace,
  name = '',
  node = '',
  labels = {},
  fields = {},
}: Query): boolean {
  return (
    (namespace === undefined || NAMESPACE.test(namespace)) &&
    [name, node, ...Object.values(fields)].every(
      (each = '') => each.length <= NAME_LIMIT,
    ) &&
    Object.entries(labels).every(
      ([key, value = '']) => LABEL_KEY.test(key) && LABEL_VALUE.test(value),
    )
  );
}

/** The URL that lists or watches `query`. */
export function queryPath(
  query: FeedQuery,
  parameters: Record<string, string | number | undefined>,
): string {
  const { namespace, name, node, labels = {}, byLabel, parts = [] } = query;
  const kind = servedKind(query);
  const fieldSelector = Object.entries({
    'metadata.name': name,
    'spec.nodeName': node,
    ...query.fields,
    ...kind.selector?.fields,
  })
    .flatMap(([field, value]) =>
      value === undefined ? [] : `${field}=${value.replace(/[\\,=]/g, '\\$&')}`,
    )
    .join(',');
  const labelSelector = Object.entries({ ...labels, ...kind.selector?.labels })
    .map(([key, value]) =>
      value === undefined ? `!${key}` : `${key}=${value}`,
    )
    .concat(
      byLabel
        ? `${byLabel} in (${distinct(parts.map(each => each.labels?.[byLabel]))})`
        : [],
    )
    .join(',');
  const search = new URLSearchParams();
  for (const [key, value] of Object.entries({
    fieldSelector,
    labelSelector,
    ...parameters,
  })) {
    if (value !== undefined && value !== '') search.set(key, String(value));
  }
  // A watch keeps its path, and a template would leave that in hundreds of pieces.
  return [collectionPath(kind, namespace), search].join('?');
}
