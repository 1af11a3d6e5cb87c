import { uniqueBy } from '../../../core/collections';
import { Kind } from '../../../core/Kind';
import { Query, queryKey } from '../../../core/Query';
import { Registry } from '../../../core/Registry';
import { TextMap } from '../../../core/shape';
import { EndpointSlice, Service } from '../../../model/kinds/apiServer';
import { Deployment, StatefulSet } from '../../../model/kinds/workloads';
import { SERVICE_LABEL } from '../../../model/serviceBackend';
import { FeedQuery, partsOf } from './FeedQuery';
import { NOBODY } from './paths';

/** From this many like look-ups on, one feed serves them all. */
const MERGE_FROM = 6;
/** Of one feed, whose URL names them. */
const BACKEND_LIMIT = 100;
/** For each kind of look-up that may be left out without a gap: by name, and by field. */
const OPTIONAL_LIMIT = 30;

/** Leaves out each query that another one covers. */
function widest(queries: readonly Query[]): Query[] {
  const keys = new Set(queries.map(queryKey));
  return queries.filter(query => {
    const { kind, namespace } = query;
    const own = queryKey(query);
    return ![{ kind }, { kind, namespace }]
      .map(queryKey)
      .some(key => key !== own && keys.has(key));
  });
}

/**
 * The parts of one feed for all of `wanted`, if they are at least `least`. A few more, as in an
 * incident, are not worth listing all of the kind again, nor are `spare` that are no longer wanted.
 */
function merge(
  kind: Kind,
  wanted: readonly Query[],
  running: readonly FeedQuery[],
  { least = MERGE_FROM, spare = 0 },
): readonly Query[] {
  const keys = new Set(wanted.map(queryKey));
  for (const feed of running) {
    if (feed.kind !== kind || !feed.parts) continue;
    const held = feed.parts.filter(part => part.namespace);
    const used = held.filter(part => keys.has(queryKey(part))).length;
    if (used && keys.size - used < MERGE_FROM && held.length - used <= spare)
      return held;
  }
  return wanted.length >= least ? wanted : [];
}

/** Few feeds for the workloads in whole namespaces, and for those that packs know by label. */
function workloadFeeds(
  kind: Kind,
  queries: readonly Query[],
  selectors: readonly TextMap[],
  running: readonly FeedQuery[],
): FeedQuery[] {
  const whole = queries.filter(
    each => each.kind === kind && !(each.name ?? each.labels ?? each.fields),
  );
  if (whole.some(each => !each.namespace)) return [];
  // A cluster has so few StatefulSets that asking for all is cheaper than a watch for each label.
  const isRare = kind === StatefulSet && selectors.length > 0;
  const merged = merge(kind, whole, running, isRare ? { least: 0 } : {});
  const labelled = selectors.map(labels => ({ kind, labels }));
  if (merged.length || isRare)
    return [{ kind, parts: [...merged, ...labelled] }];
  return [...Map.groupBy(labelled, each => Object.keys(each.labels)[0])].map(
    ([byLabel, parts]) => ({ kind, byLabel, parts }),
  );
}

/** One feed for the Services behind webhooks and APIs, which seldom change, and one for their endpoints. */
function backendFeeds(
  queries: readonly Query[],
  running: readonly FeedQuery[],
): FeedQuery[] {
  const feedOf = (kind: Kind, fits: (query: Query) => unknown) => {
    const like = queries.filter(each => each.kind === kind && fits(each));
    return {
      kind,
      parts: merge(kind, like.slice(0, BACKEND_LIMIT), running, {
        spare: MERGE_FROM,
      }),
    };
  };
  return [
    feedOf(Service, each => each.namespace && each.name),
    {
      ...feedOf(
        EndpointSlice,
        each => each.namespace && each.labels?.[SERVICE_LABEL],
      ),
      byLabel: SERVICE_LABEL,
    },
  ].filter(each => each.parts.length);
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
  const merged = [
    ...[Deployment, StatefulSet].flatMap(kind =>
      workloadFeeds(kind, asked, selectors, running),
    ),
    ...backendFeeds(asked, running),
  ];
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
