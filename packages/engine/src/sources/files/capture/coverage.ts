import type { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { distinct, uniqueBy } from '../../../core/collections';
import { Kind, nameOfKind } from '../../../core/Kind';
import { plural, sentences } from '../../../core/prose';
import { Query } from '../../../core/Query';
import { Event, Node } from '../../../model/kinds/core';
import { Pod } from '../../../model/kinds/workloads';
import { builtIn } from '../../../packs';
import { ClusterVersion } from '../../../packs/openshift/kinds';
import { ALL_OF_OLM } from '../layouts/mustGather';
import { ObjectStore } from './ObjectStore';
import { Gap, Part } from './Part';

const NAMED_FILES = 10;
const OLM_KINDS = builtIn.kinds.filter(
  kind => kind.group === 'operators.coreos.com',
);

function gapsOf({ gaps, wholeFiles }: Part): Gap[] {
  return gaps.filter(({ stem }) => stem === undefined || !wholeFiles.has(stem));
}

/** What a dump holds whole although it has no list of it, since it writes nothing for no objects. */
function impliedReads(part: Part, store: ObjectStore): Query[] {
  if (part.layout !== 'mustGather' && part.layout !== 'bundle') return [];
  const { collected, signs } = part;
  const read = [...part.read.values()];
  const inEach = (kinds: Kind[], namespaces: (string | undefined)[]) =>
    distinct(namespaces).flatMap(namespace =>
      kinds.map(kind => ({ kind, namespace })),
    );
  const olmNamespaces = [...store.of(part)]
    .filter(({ kind }) => OLM_KINDS.includes(kind))
    .map(({ object }) => object.metadata.namespace);
  const queries: Query[] = [
    // A must-gather of all of OLM.
    ...(signs.has(ALL_OF_OLM) ? inEach(OLM_KINDS, olmNamespaces) : []),
    // A dump that lists a custom resource in one namespace looked in all that it covers.
    ...inEach(
      OLM_KINDS.filter(kind => read.some(query => query.kind === kind)),
      read.filter(query => query.kind === Pod).map(query => query.namespace),
    ),
    // The default must-gather, unlike an inspection of some nodes.
    ...(collected.has(Node) && collected.has(ClusterVersion)
      ? [{ kind: Node }]
      : []),
  ];
  const broken = new Set(
    gapsOf(part).map(({ kind, namespace }) => `${kind?.id}/${namespace}`),
  );
  return queries.filter(
    ({ kind, namespace }) => !broken.has(`${kind?.id}/${namespace}`),
  );
}

/** The lists that are at hand whole, so that a check may call an object missing. */
export function wholeLists(
  parts: readonly Part[],
  store: ObjectStore,
): Query[] {
  const lost = distinct(
    parts.flatMap(({ gaps }) => gaps.map(gap => gap.container)),
  );
  const isIntact = ({ root }: Part) =>
    !lost.some(path => root.startsWith(path) || path.startsWith(root));
  return parts
    .flatMap(part => [
      ...part.read.values(),
      ...(part.snapshot?.read ?? []),
      ...(isIntact(part) ? impliedReads(part, store) : []),
    ])
    .filter(({ kind, namespace }) => {
      const dropped = store.dropped.get(kind);
      return !dropped || (namespace !== undefined && !dropped.has(namespace));
    });
}

function describe(kind: Kind | undefined, gaps: Gap[]): Coverage {
  const details = distinct(gaps.map(gap => gap.detail)).sort();
  const more = details.length - NAMED_FILES;
  return {
    ...(kind ? nameOfKind(kind) : { kind: 'File' }),
    state: gaps.every(gap => gap.state === 'forbidden')
      ? 'forbidden'
      : 'failed',
    detail: [
      ...details.slice(0, NAMED_FILES),
      ...(more > 0 ? [plural(more, 'more file')] : []),
    ].join('; '),
  };
}

function ofCollected(
  kind: Kind,
  { dropped, overflowed }: ObjectStore,
): Coverage {
  if (overflowed.has(kind))
    return {
      ...nameOfKind(kind),
      state: 'failed',
      detail: 'Too many to keep; only the first were judged.',
    };
  if (!dropped.has(kind)) return { ...nameOfKind(kind), state: 'read' };
  const kept =
    kind === Event
      ? 'the oldest'
      : 'some in application namespaces, none of them a failing pod,';
  return {
    ...nameOfKind(kind),
    state: 'read',
    detail: `Too many to keep; ${kept} were left out.`,
  };
}

/** Why the input cannot be called healthy, if some of it was lost. */
export function lossIn(parts: readonly Part[]): string[] {
  const losses = uniqueBy(
    parts.flatMap(gapsOf).filter(gap => gap.advice),
    gap => gap.detail,
  );
  if (!losses.length) return [];
  const [{ detail, advice }, ...more] = losses;
  return [
    sentences(
      `${detail}.`,
      advice,
      more.length &&
        `Coverage names ${plural(more.length, 'more loss', 'more losses')}.`,
    ),
  ];
}

/** Later entries replace earlier ones of their kind. A broken file of no known kind counts as `File`. */
export function coverageOf(
  parts: readonly Part[],
  store: ObjectStore,
): Coverage[] {
  const gaps = Map.groupBy(parts.flatMap(gapsOf), gap => gap.kind);
  const collected = distinct(parts.flatMap(part => [...part.collected]));
  return [
    ...builtIn.kinds
      .filter(each => each.read === 'watch')
      .map((kind): Coverage => ({
        ...nameOfKind(kind),
        state: 'not-collected',
      })),
    ...collected.map(kind => ofCollected(kind, store)),
    ...parts.flatMap(part => part.snapshot?.coverage ?? []),
    ...[...store.overflowed]
      .filter(kind => collected.includes(kind))
      .map(kind => ofCollected(kind, store)),
    ...[...gaps].map(([kind, each]) => describe(kind, each)),
  ];
}
