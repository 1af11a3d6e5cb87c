import type { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterState } from '../../../core/ClusterState';
import { distinct, groupsOf, uniqueBy } from '../../../core/collections';
import { Kind, nameOfKind } from '../../../core/Kind';
import { plural, sentences } from '../../../core/prose';
import { Query } from '../../../core/Query';
import { servedVersions } from '../../../model/installed';
import { APIService } from '../../../model/kinds/apiServer';
import { Event, Node } from '../../../model/kinds/core';
import { Pod } from '../../../model/kinds/workloads';
import { Capture } from './Capture';
import { Folder, Gap, stemOf } from './Folder';

const NAMED_FILES = 10;
/** The API groups whose kinds a dump looks for in every namespace that it covers. */
const IN_EVERY_NAMESPACE = ['operators.coreos.com'];
/** Only the default must-gather holds this, and that has every Node. */
const OF_WHOLE_CLUSTER = 'ClusterVersion.config.openshift.io';

/** A bundle may hold the same list as JSON and as YAML. */
function gapsOf({ gaps, wholeFiles }: Folder): Gap[] {
  return gaps.filter(
    ({ path }) => path === undefined || !wholeFiles.has(stemOf(path)),
  );
}

/** What a dump holds whole although it has no list of it, since it writes nothing for no objects. */
function impliedReads(folder: Folder, { registry }: Capture): Query[] {
  if (folder.layout !== 'mustGather' && folder.layout !== 'bundle') return [];
  const { collected, wholeGroups } = folder;
  const read = [...folder.read.values()];
  const inEach = (kinds: Kind[], namespaces: (string | undefined)[]) =>
    distinct(namespaces).flatMap(namespace =>
      kinds.map(kind => ({ kind, namespace })),
    );
  const queries: Query[] = inEach(
    distinct(read.map(query => query.kind)).filter(kind =>
      IN_EVERY_NAMESPACE.includes(kind.group),
    ),
    read.filter(query => query.kind === Pod).map(query => query.namespace),
  );
  for (const group of wholeGroups) {
    const kinds = registry.kinds.filter(kind => kind.group === group);
    const namespaces = [...folder.objects.values()]
      .filter(({ kind }) => kind.group === group)
      .map(({ object }) => object.metadata.namespace);
    queries.push(...inEach(kinds, namespaces));
  }
  if (
    collected.has(Node) &&
    [...collected].some(kind => kind.id === OF_WHOLE_CLUSTER)
  )
    queries.push({ kind: Node });
  const broken = new Set(
    gapsOf(folder).map(({ kind, namespace }) => `${kind?.id}/${namespace}`),
  );
  return queries.filter(
    ({ kind, namespace }) => !broken.has(`${kind?.id}/${namespace}`),
  );
}

/** The lists that are at hand whole, so that a check may call an object missing. */
export function wholeLists(capture: Capture): Query[] {
  const { folders, store } = capture;
  const lost = distinct(
    folders.flatMap(({ gaps }) => gaps.map(gap => gap.container)),
  );
  const isIntact = ({ root }: Folder) =>
    !lost.some(path => root.startsWith(path) || path.startsWith(root));
  return folders
    .flatMap(folder => [
      ...folder.read.values(),
      ...(folder.snapshot?.read ?? []),
      ...(isIntact(folder) ? impliedReads(folder, capture) : []),
    ])
    .filter(({ kind, namespace }) => {
      const dropped = store.dropped.get(kind);
      return !dropped || (namespace !== undefined && !dropped.has(namespace));
    });
}

function entry(
  kind: Kind | undefined,
  state: Coverage['state'],
  detail?: string,
): Coverage {
  const name = kind ? nameOfKind(kind) : { kind: 'File' };
  return { ...name, state, ...(detail && { detail }) };
}

function describe(kind: Kind | undefined, gaps: Gap[]): Coverage {
  const details = distinct(gaps.map(gap => gap.detail)).sort();
  const more = details.length - NAMED_FILES;
  if (more > 0) details.splice(NAMED_FILES, more, plural(more, 'more file'));
  const isForbidden = gaps.every(gap => gap.state === 'forbidden');
  return entry(kind, isForbidden ? 'forbidden' : 'failed', details.join('; '));
}

/** Why the input cannot be called healthy, if some of it was lost. */
export function lossIn(folders: readonly Folder[]): string[] {
  const losses = uniqueBy(
    folders.flatMap(gapsOf).filter(gap => gap.advice),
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

/** The add-ons that the input's APIServices show, and of which it holds nothing. */
export function uncollectedAddOns(state: ClusterState): Coverage[] {
  const served = servedVersions(state.all(APIService));
  const kinds = state.registry.kinds.filter(
    kind => kind.addOn && kind.crd && kind.subject && served.has(kind.group),
  );
  const ofAddedChecks = state.registry.kinds.filter(
    kind =>
      kind.asConfigured &&
      served.has(kind.group) &&
      !state.coverage.has(kind.id) &&
      !state.isRead({ kind }),
  );
  return groupsOf(kinds, kind => kind.subject)
    .filter(group => !group.some(kind => state.coverage.has(kind.id)))
    .flat()
    .filter(kind => kind.read !== 'follow')
    .concat(ofAddedChecks)
    .map(kind => entry(kind, 'not-collected'));
}

/** Later entries replace earlier ones of their kind. A broken file of no known kind counts as `File`. */
export function coverageOf({ folders, store, registry }: Capture): Coverage[] {
  const gaps = Map.groupBy(folders.flatMap(gapsOf), gap => gap.kind);
  const collected = distinct(folders.flatMap(folder => [...folder.collected]));
  const leftOut = (kind: Kind) =>
    `Too many to keep; ${kind === Event ? 'the oldest' : 'some in application namespaces, none of them a failing pod,'} were left out.`;
  return [
    ...registry.kinds
      .filter(kind => kind.read === 'watch' && !kind.addOn)
      .map(kind => entry(kind, 'not-collected')),
    ...collected.map(kind =>
      entry(kind, 'read', store.dropped.has(kind) ? leftOut(kind) : undefined),
    ),
    ...folders.flatMap(folder => folder.snapshot?.coverage ?? []),
    ...collected
      .filter(kind => store.overflowed.has(kind))
      .map(kind =>
        entry(kind, 'failed', 'Too many to keep; only the first were judged.'),
      ),
    ...[...gaps].map(([kind, each]) => describe(kind, each)),
  ];
}
