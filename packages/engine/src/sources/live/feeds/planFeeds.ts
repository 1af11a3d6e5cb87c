import { Kind } from '../../../core/Kind';
import { Query, queryKey } from '../../../core/Query';
import { Deployment, StatefulSet } from '../../../model/kinds/workloads';
import { FeedQuery } from './FeedQuery';
import { NOBODY } from './paths';

/** A cluster has few enough of these to ask for all. That is not so of pods. */
const MERGED_KINDS: readonly Kind[] = [Deployment, StatefulSet];
/** From this many namespaces on, one feed serves them all. */
const MERGE_FROM = 6;

/** Leaves out each query that another one covers. */
function widest(queries: readonly Query[]): Query[] {
  const keys = new Set(queries.map(queryKey));
  return queries.filter(query => {
    const { kind, namespace } = query;
    return ![{ kind }, { kind, namespace }]
      .map(queryKey)
      .some(key => key !== queryKey(query) && keys.has(key));
  });
}

function merged(queries: readonly Query[]): FeedQuery[] {
  const shared = new Map<Query, FeedQuery>();
  for (const kind of MERGED_KINDS) {
    const whole = queries.filter(
      each => queryKey(each) === queryKey({ kind, namespace: each.namespace }),
    );
    if (whole.length < MERGE_FROM) continue;
    const namespaces = whole.flatMap(each => each.namespace ?? []).sort();
    const query = { kind, namespaces };
    for (const each of whole) shared.set(each, query);
  }
  return [...new Set(queries.map(each => shared.get(each) ?? each))];
}

/** For each kind that faults are found in and that no check asks for now: would it be let through? */
function accessChecks(
  kinds: readonly Kind[],
  queries: readonly Query[],
): Query[] {
  return kinds
    .filter(
      kind =>
        kind.subject &&
        kind.read === 'follow' &&
        !queries.some(each => each.kind === kind),
    )
    .map(kind => ({ kind, namespace: NOBODY }));
}

/** The feeds that answer the checks' look-ups, most wanted first. */
export function planFeeds(
  kinds: readonly Kind[],
  queries: readonly Query[],
): FeedQuery[] {
  return [...accessChecks(kinds, queries), ...merged(widest(queries))];
}
