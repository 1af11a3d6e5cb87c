import type { Subject } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../core/ClusterView';
import { distinct, uniqueBy } from '../core/collections';
import { clip, listed } from '../core/prose';
import { Reach } from '../core/Reach';
import { describeRef, isCoreKind, ObjectRef } from '../core/refs';
import { Diagnosis, NamespaceSet } from '../core/Verdict';
import { isPlatformNamespace } from '../model/platform';
import {
  Audience,
  inNamespaces,
  onNodes,
  selectedBy,
  usersOf,
} from './audiences';
import { TimedFinding } from './runChecks';

const WORDS_LIMIT = 400;

/** Their checks give a reach wherever a running workload can feel the fault. */
const ALWAYS_TOLD: Subject[] = [
  'operators',
  'certificates',
  'apiServer',
  'nodes',
];
/** Their faults are the platform's only in its namespaces. */
const ANYONES: Subject[] = ['workloads', 'leases'];

/** Where no finding says whom a fault of the platform reaches, nobody can be ruled out. */
function reachesOf(
  findings: readonly TimedFinding[],
  state: ClusterView,
): Reach[] {
  const isTold = findings.some(
    each => each.reach || ALWAYS_TOLD.includes(each.check.subject),
  );
  if (isTold) return findings.flatMap(each => each.reach ?? []);
  const shared = findings.find(
    ({ severity, check: { subject }, object: { namespace } }) =>
      severity !== 'info' &&
      subject !== 'events' &&
      (!ANYONES.includes(subject) ||
        !namespace ||
        isPlatformNamespace(state, namespace)),
  );
  return shared
    ? [{ only: `whatever relies on ${describeRef(shared.object)}` }]
    : [];
}

function union(sets: readonly NamespaceSet[]): NamespaceSet {
  const namespaces = distinct(sets.flatMap(each => each.namespaces)).sort();
  const spared = sets
    .filter(each => each.clusterWide)
    .map(each => new Set(each.except));
  const reached = new Set(namespaces);
  const except = [...(spared[0] ?? [])]
    .filter(name => !reached.has(name) && spared.every(each => each.has(name)))
    .sort();
  return {
    clusterWide: spared.length > 0,
    ...(except.length && { except }),
    namespaces,
  };
}

function audiencesOf(
  reaches: readonly Reach[],
  state: ClusterView,
): Audience[] {
  const parts = reaches.filter(each => each !== 'all');
  const nodes = parts.flatMap(each => ('nodes' in each ? each.nodes : []));
  return [
    ...uniqueBy(parts, each => JSON.stringify(each)).flatMap(each => {
      if ('nodes' in each || 'namespaces' in each) return [];
      return 'usersOf' in each
        ? usersOf(state, each.usersOf)
        : selectedBy(state, each);
    }),
    ...(nodes.length ? [onNodes(state, distinct(nodes).sort())] : []),
  ];
}

function namespaceOf(object: ObjectRef): string | undefined {
  return isCoreKind(object, 'Namespace') ? object.name : object.namespace;
}

/** Works out whom the findings of one incident reach on the cluster as it is now, and says so in words. */
export function resolveReach(
  findings: readonly TimedFinding[],
  state: ClusterView,
): Pick<Diagnosis, 'impact' | 'reach'> {
  const reaches = reachesOf(findings, state);
  const parts = reaches.filter(each => each !== 'all');
  const objects = findings.map(each => each.object);
  const named = distinct([
    ...objects.map(namespaceOf),
    ...parts.flatMap(each => ('namespaces' in each ? each.namespaces : [])),
  ]).sort();
  const operators = distinct(
    [
      ...objects,
      ...parts.flatMap(each => ('usersOf' in each ? each.usersOf : [])),
    ].flatMap(object =>
      state.registry.packs.map(pack => pack.operatorOf?.(state, object)),
    ),
  ).sort();

  const audiences = reaches.includes('all')
    ? [selectedBy(state, {})]
    : audiencesOf(reaches, state);
  const wider = union(audiences.flatMap(each => each.surely ?? []));
  const surely = union([wider, { clusterWide: false, namespaces: named }]);
  if (wider.clusterWide && !wider.except)
    return { impact: { ...surely, operators }, reach: 'All workloads' };

  const doubts = audiences.flatMap(each => each.possibly ?? []);
  const told = new Set(wider.clusterWide ? wider.except : wider.namespaces);
  const untold = named.filter(name => told.has(name) === wider.clusterWide);
  const words = distinct([
    ...audiences.map(each => each.words),
    untold.length ? inNamespaces(untold) : undefined,
    operators.length ? `users of the operator ${listed(operators)}` : undefined,
  ]).join('; ');
  return {
    impact: {
      ...surely,
      operators,
      ...(doubts.length && { possibly: union(doubts) }),
    },
    ...(words && {
      reach: clip(words[0].toUpperCase() + words.slice(1), WORDS_LIMIT),
    }),
  };
}
