import { ClusterView } from '../../core/ClusterView';
import { groupsOf, uniqueBy } from '../../core/collections';
import { Finding } from '../../core/Finding';
import { kindId } from '../../core/Kind';
import { matches } from '../../core/Message';
import { ObjectRef, ref, refKey } from '../../core/refs';
import { needsOf } from '../../model/needsOf';
import { countTenants, SEVERAL_TENANTS } from '../../model/tenants';

/** Enough for a pod, its claim, the claim's class and the class's driver. */
const STEPS = 3;
/** A live source is asked for what these many need, however many there are. */
const TRACED = 20;
/** Of the victims that depend on a thing of its kind, the share that makes one thing the cause. */
const MOST = 0.75;

const NAMED =
  /\b(Cluster[A-Z][A-Za-z]{1,60}|[A-Za-z]{1,60}[Cc]lass)(?:\.([a-z\d.-]{1,100}))? \\?"([\w.-]{1,253})\\?"/;

/** The classes and cluster-wide objects that an error names, whether or not a pack knows their kind. */
function namedIn({ registry }: ClusterView, text = ''): ObjectRef[] {
  return matches(text, NAMED).map(([, word, group, name]) => {
    const kind = word
      .replace(/class$/, 'Class')
      .replace(/^./, first => first.toUpperCase());
    return registry.resolve(ref(kind, name, undefined, group));
  });
}

/** What a finding depends on, nearest first. Of several things of one kind, it depends on no single one. */
function dependenciesOf(
  state: ClusterView,
  { object, error, dependsOn = [] }: Finding,
  traced: boolean,
): ObjectRef[] {
  let level = [...(error?.suspects ?? []), ...dependsOn, object];
  const found = [...level];
  for (let step = 0; traced && step < STEPS; step++) {
    level = uniqueBy(level.flatMap(state.memo(needsOf)), refKey);
    found.push(...level);
  }
  found.push(...namedIn(state, error?.text));
  return groupsOf(uniqueBy(found, refKey), kindId).flatMap(like =>
    like.length === 1 ? like : [],
  );
}

/** Like findings, and the object that they share, if one is known. */
export interface Sharing {
  shared?: ObjectRef;
  victims: Finding[];
}

/** Sorts like findings by the nearest thing that several tenants among them depend on. */
export function bySharedDependency(
  state: ClusterView,
  findings: readonly Finding[],
): Sharing[] {
  const leaders = uniqueBy(findings, each => each.object.namespace);
  const traced = new Set([...leaders, ...findings].slice(0, TRACED));
  const links = findings.flatMap(victim =>
    dependenciesOf(state, victim, traced.has(victim)).map(
      (shared, distance) => ({
        object: victim.object,
        victim,
        shared,
        distance,
      }),
    ),
  );
  const ofKind = Map.groupBy(links, each => kindId(each.shared));
  const [nearest] = groupsOf(links, each => refKey(each.shared))
    .filter(
      users =>
        countTenants(users) >= SEVERAL_TENANTS &&
        users.length >= MOST * ofKind.get(kindId(users[0].shared))!.length,
    )
    .sort(([a], [b]) => a.distance - b.distance);
  if (!nearest) return [{ victims: [...findings] }];

  const [{ shared }] = nearest;
  const others = new Set(
    ofKind
      .get(kindId(shared))!
      .filter(each => refKey(each.shared) !== refKey(shared))
      .map(each => each.victim),
  );
  return [
    { shared, victims: findings.filter(each => !others.has(each)) },
    ...bySharedDependency(state, [...others]),
  ];
}
