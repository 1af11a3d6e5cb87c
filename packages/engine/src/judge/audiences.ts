import { ClusterView, Listing } from '../core/ClusterView';
import { distinct } from '../core/collections';
import { describeSelector } from '../core/describeSelector';
import { KubeObject } from '../core/Kind';
import { LabelSelector } from '../core/metadata';
import { selects } from '../core/objects';
import { listed } from '../core/prose';
import { describeRef, ObjectRef } from '../core/refs';
import { NamespaceSet } from '../core/Verdict';
import { Namespace } from '../model/kinds/core';
import { Pod } from '../model/kinds/workloads';
import { NAME_LABEL, namespaceLabels } from '../model/namespaceLabels';

/** Whom one reach comes to on a cluster. */
export interface Audience {
  surely?: NamespaceSet;
  possibly?: NamespaceSet;
  words: string;
}

const EVERYWHERE: NamespaceSet = { clusterWide: true, namespaces: [] };

/** For one judgement, since each node costs a live source a request. */
const NODES_WHOSE_PODS_ARE_READ = 20;

export function inNamespaces(names: readonly string[]): string {
  return `${names.length === 1 ? 'namespace' : 'namespaces'} ${listed(names)}`;
}

function namespacesSelected(
  state: ClusterView,
  selector: LabelSelector,
): NamespaceSet {
  const inSelector = [
    selector.matchLabels[NAME_LABEL],
    ...selector.matchExpressions.flatMap(each =>
      each.key === NAME_LABEL ? each.values : [],
    ),
  ];
  const names = distinct([
    ...state.known(Namespace).map(each => each.metadata.name),
    ...inSelector,
  ]).sort();
  // It selects a new namespace too, so the exceptions are the shorter and the more lasting list.
  const clusterWide = selects(selector, { [NAME_LABEL]: '' });
  const others = names.filter(
    name => selects(selector, namespaceLabels(state, name)) !== clusterWide,
  );
  return clusterWide
    ? { clusterWide, except: others, namespaces: [] }
    : { clusterWide, namespaces: others };
}

export function selectedBy(
  state: ClusterView,
  {
    namespaceSelector: selector,
    only,
  }: { namespaceSelector?: LabelSelector; only?: string },
): Audience {
  const labels = selector && describeSelector(selector);
  const set = labels ? namespacesSelected(state, selector) : EVERYWHERE;
  const unread = !set.clusterWide && !state.list(Namespace).complete;
  const found = listed(set.namespaces) || (unread ? 'not read' : 'none now');
  const but = set.except?.length ? ` but ${listed(set.except)}` : '';
  const where = set.clusterWide
    ? `all namespaces${but}`
    : `namespaces labelled ${labels} (${found})`;
  const possibly = unread ? EVERYWHERE : undefined;
  return only
    ? {
        possibly: possibly ?? set,
        words: labels ? `${only} in ${where}` : only,
      }
    : { surely: set, possibly, words: where };
}

function ownersOf(
  who: string,
  { items, complete }: Listing<KubeObject>,
): Audience {
  const namespaces = distinct(
    items.map(each => each.metadata.namespace),
  ).sort();
  const where = namespaces.length
    ? `, ${complete ? '' : 'at least '}in ${inNamespaces(namespaces)}`
    : '';
  return {
    surely: { clusterWide: false, namespaces },
    possibly: complete ? undefined : EVERYWHERE,
    words: `${who}${where || (complete ? ' (none now)' : '')}`,
  };
}

const nodesAskedFor = () => new Set<string>();

export function onNodes(
  state: ClusterView,
  nodes: readonly string[],
): Audience {
  const asked = state.memo(nodesAskedFor);
  for (const node of nodes)
    if (asked.size < NODES_WHOSE_PODS_ARE_READ) asked.add(node);
  const complete = nodes
    .map(node => asked.has(node) && state.list(Pod, { node }).complete)
    .every(Boolean);
  const items = nodes
    .flatMap(node => state.onNode(Pod, node))
    .filter(
      ({ status }) => !['Succeeded', 'Failed'].includes(status.phase ?? ''),
    );
  const noun = nodes.length === 1 ? 'node' : 'nodes';
  return ownersOf(`workloads on ${noun} ${listed(nodes)}`, { items, complete });
}

/** None for an operator, whose users say so themselves, in the catalog. */
export function usersOf(state: ClusterView, object: ObjectRef): Audience[] {
  const { packs } = state.registry;
  if (packs.some(pack => pack.operatorOf?.(state, object))) return [];
  const listings = packs.flatMap(pack => pack.usersOf?.(state, object) ?? []);
  const who = `users of ${describeRef(object)}`;
  // An issuer or a store in a namespace serves that namespace alone.
  if (!listings.length && object.namespace)
    return [
      {
        surely: { clusterWide: false, namespaces: [object.namespace] },
        words: who,
      },
    ];
  return [
    ownersOf(who, {
      items: listings.flatMap(each => each.items),
      complete: listings.length > 0 && listings.every(each => each.complete),
    }),
  ];
}
