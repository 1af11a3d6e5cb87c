import { uniqueBy } from '../../../core/collections';
import { Kind } from '../../../core/Kind';
import { Query, queryKey } from '../../../core/Query';
import { Registry } from '../../../core/Registry';
import { TextMap } from '../../../core/shape';
import { Deployment, StatefulSet } from '../../../model/kinds/workloads';
import { FeedQuery, partsOf } from './FeedQuery';
import { NOBODY } from './paths';

/** From this many namespaces on, one feed serves them all. */
const MERGE_FROM = 6;
/** For each kind of look-up that may be left out without a gap: by name, and by field. */
const OPTIONAL_LIMIT = 30;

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

/** Few feeds for the workloads in whole namespaces, and for those that packs know by label. */
function workloadFeeds(
  kind: Kind,
  queries: readonly Query[],
  selectors: readonly TextMap[],
  running: readonly FeedQuery[],
): FeedQuery[] {
  const whole = queries.filter(
    each => queryKey(each) === queryKey({ kind, namespace: each.namespace }),
  );
  if (whole.some(each => !each.namespace)) return [];
  const namespaces = whole.flatMap(each => each.namespace ?? []).sort();
  // A few more namespaces, as in an incident, are not worth listing all of the kind again.
  const kept = running.find(
    each =>
      each.kind === kind &&
      each.namespaces?.every(name => namespaces.includes(name)) &&
      namespaces.length - each.namespaces.length < MERGE_FROM,
  );
  if (kept) return [{ kind, namespaces: kept.namespaces, selectors }];
  // A cluster has so few StatefulSets that asking for all is cheaper than a watch for each label.
  if (whole.length >= MERGE_FROM || (kind === StatefulSet && selectors.length))
    return [{ kind, namespaces, selectors }];
  return [...Map.groupBy(selectors, each => Object.keys(each)[0])].map(
    ([byLabel, some]) => ({ kind, byLabel, selectors: some }),
  );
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
        !kind.addOn &&
        !queries.some(each => each.kind === kind),
    )
    .map(kind => ({ kind, namespace: NOBODY }));
}

/** The feeds that answer the checks' look-ups, most wanted first. */
export function planFeeds(
  { kinds, packs }: Registry,
  queries: readonly Query[],
  running: readonly FeedQuery[] = [],
): FeedQuery[] {
  const selectors = packs
    .flatMap(pack => pack.components ?? [])
    .flatMap(component => component.labels);
  const asked = widest(uniqueBy(queries, queryKey));
  const merged = [Deployment, StatefulSet].flatMap(kind =>
    workloadFeeds(kind, asked, selectors, running),
  );
  const covered = new Set(merged.flatMap(partsOf).map(queryKey));
  const rest = asked.filter(each => !covered.has(queryKey(each)));
  const optional = rest.filter(each => each.kind.optional);
  return [
    ...accessChecks(kinds, queries),
    ...merged,
    ...rest.filter(each => !each.kind.optional),
    ...optional.filter(each => !each.fields).slice(0, OPTIONAL_LIMIT),
    ...optional.filter(each => each.fields).slice(0, OPTIONAL_LIMIT),
  ];
}
