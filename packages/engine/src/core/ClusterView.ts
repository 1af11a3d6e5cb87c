import type { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterState } from './ClusterState';
import { compareText, memoize } from './collections';
import { Kind, KubeObject } from './Kind';
import { LogDigest } from './LogDigest';
import { Paste } from './Paste';
import { Probes } from './Probes';
import { Query, queryKey } from './Query';
import { Registry } from './Registry';

/** Unread is never to be taken for missing. */
export type Lookup<T> =
  | { state: 'found'; object: T }
  | { state: 'missing' | 'unread'; object?: undefined };

export interface Listing<T> {
  items: readonly T[];
  /** False when more objects may exist than were read. */
  complete: boolean;
}

export function byName(
  { metadata: a }: KubeObject,
  { metadata: b }: KubeObject,
): number {
  return (
    compareText(a.namespace ?? '', b.namespace ?? '') ||
    compareText(a.name, b.name)
  );
}

/**
 * A check's read-only view of a cluster, for one judgement. Lists come sorted
 * by name, so the input's order cannot matter. Every look-up of a supporting
 * kind is noted, so that a live source can fetch it and judge again.
 */
export class ClusterView {
  private readonly asked = new Map<string, Query>();
  private readonly sorted = new Map<
    string,
    Map<string | undefined, readonly KubeObject[]>
  >();
  private readonly byNode = new Map<
    Kind,
    Map<string | undefined, KubeObject[]>
  >();
  private readonly memos = new Map<unknown, unknown>();

  private asks = true;

  constructor(
    private readonly state: ClusterState,
    /** The moment of the judgement, in ms: the only clock that a check has. */
    readonly now: number,
    /** Namespaces that config counts as the platform; a last `*` matches any ending. */
    readonly platformNamespaces: readonly string[] = [],
    private readonly hidden?: ReadonlySet<KubeObject>,
  ) {}

  /** The view in which an object from a table's row is unread. */
  withoutRows(): ClusterView {
    const { state, now, platformNamespaces, paste } = this;
    return paste
      ? new ClusterView(state, now, platformNamespaces, paste.rows)
      : this;
  }

  get paste(): Readonly<Paste> | undefined {
    return this.state.paste;
  }

  /** Whether its empty fields are unread. */
  isRow(object: KubeObject): boolean {
    return this.state.paste?.rows.has(object) ?? false;
  }

  get registry(): Registry {
    return this.state.registry;
  }

  /** The kinds of the objects at hand, whether a pack knows them or not. */
  get kindsAtHand(): Kind[] {
    return [...this.state.kinds.values()].sort((a, b) =>
      compareText(a.id, b.id),
    );
  }

  get probes(): Readonly<Probes> {
    return this.state.probes;
  }

  get logs(): readonly LogDigest[] {
    return this.state.logs;
  }

  /** The look-ups of supporting kinds made so far, in order. */
  get queries(): Query[] {
    return [...this.asked.values()];
  }

  coverageOf(kind: Kind): Coverage['state'] {
    if (this.hidden && this.paste?.kinds.has(kind.id)) return 'not-collected';
    return this.state.coverage.get(kind.id)?.state ?? 'not-collected';
  }

  /** Whether the source says anything of the kind. It is silent on an add-on that is not there. */
  isCovered(kind: Kind): boolean {
    return this.state.coverage.has(kind.id);
  }

  /** Whether every object of the kind is at hand. It asks for none. */
  holdsAll(kind: Kind): boolean {
    return this.state.isRead({ kind });
  }

  leaseHandovers(
    namespace: string | undefined,
    name: string,
  ): readonly number[] {
    return this.state.leaseHandovers.get(`${namespace}/${name}`) ?? [];
  }

  get<T extends KubeObject>(
    kind: Kind<T>,
    name: string,
    namespace?: string,
  ): Lookup<T> {
    if (name && (namespace || !kind.namespaced))
      this.ask({
        kind,
        name,
        namespace: kind.namespaced ? namespace : undefined,
      });
    return this.peek(kind, name, namespace);
  }

  /** As `get`, from what is at hand: a live source is not asked for it. */
  peek<T extends KubeObject>(
    kind: Kind<T>,
    name: string,
    namespace?: string,
  ): Lookup<T> {
    const query = {
      kind,
      name,
      namespace: kind.namespaced ? namespace : undefined,
    };
    if (!name || (kind.namespaced && !namespace)) return { state: 'unread' };
    const object = this.state.find(kind, name, query.namespace);
    if (object && this.hidden?.has(object)) return { state: 'unread' };
    if (object) return { state: 'found', object };
    return { state: this.state.isRead(query) ? 'missing' : 'unread' };
  }

  list<T extends KubeObject>(
    kind: Kind<T>,
    scope: Omit<Query, 'kind' | 'name'> = {},
  ): Listing<T> {
    const query = { kind, ...scope };
    this.ask(query);
    const labels = Object.entries(scope.labels ?? {});
    const candidates: readonly KubeObject[] =
      scope.node === undefined
        ? this.known(kind, scope.namespace)
        : this.onNode(kind, scope.node);
    const items = candidates.filter(
      ({ metadata }) =>
        (scope.namespace === undefined ||
          metadata.namespace === scope.namespace) &&
        labels.every(([key, value]) => metadata.labels[key] === value),
    );
    return {
      items: items as T[],
      complete: this.state.isRead(query),
    };
  }

  /** The objects of one name, in whichever namespace. */
  named<T extends KubeObject>(kind: Kind<T>, name: string): Listing<T> {
    const query = { kind, name };
    this.ask(query);
    return {
      items: this.known(kind).filter(each => each.metadata.name === name),
      complete: this.state.isRead(query),
    };
  }

  /** Whatever is at hand, without asking for more. */
  known<T extends KubeObject>(kind: Kind<T>, namespace?: string): readonly T[] {
    let byNamespace = this.sorted.get(kind.id);
    if (!byNamespace) this.sorted.set(kind.id, (byNamespace = new Map()));
    let objects = byNamespace.get(namespace);
    if (!objects) {
      objects = (this.unsorted(kind, namespace) as KubeObject[]).sort(byName);
      byNamespace.set(namespace, objects);
    }
    return objects as readonly T[];
  }

  /** The same in no set order, which spares the sorting. */
  unsorted<T extends KubeObject>(kind: Kind<T>, namespace?: string): T[] {
    const { hidden } = this;
    const objects = this.state.all(kind, namespace);
    return hidden ? objects.filter(each => !hidden.has(each)) : objects;
  }

  /** Whether a look-up made now is passed on to a live source. */
  get isAsking(): boolean {
    return this.asks;
  }

  /** Unless `asks`, the look-ups of `work` go by what is at hand, and a live source fetches nothing for them. */
  asking<T>(asks: boolean, work: () => T): T {
    const before = this.asks;
    this.asks = asks;
    try {
      return work();
    } finally {
      this.asks = before;
    }
  }

  /** Works `compute` out once for all the checks of a judgement. */
  memo<T>(compute: (state: ClusterView) => T): T {
    if (!this.memos.has(compute))
      this.memos.set(
        compute,
        this.asking(true, () => compute(this)),
      );
    return this.memos.get(compute) as T;
  }

  /** As `memo`, once for each key: like objects have the same messages, and share namespaces. */
  memoBy<Key, T>(compute: (state: ClusterView, key: Key) => T, key: Key): T {
    if (!this.memos.has(compute)) {
      const once = (each: Key) => this.asking(true, () => compute(this, each));
      this.memos.set(compute, memoize(once));
    }
    return (this.memos.get(compute) as (each: Key) => T)(key);
  }

  /** Whatever is at hand of one node's objects, without asking for more. */
  onNode<T extends KubeObject>(kind: Kind<T>, node: string): readonly T[] {
    const nodeOf = (each: KubeObject & { spec?: { nodeName?: string } }) =>
      each.spec?.nodeName;
    const index =
      this.byNode.get(kind) ?? Map.groupBy(this.known(kind), nodeOf);
    this.byNode.set(kind, index);
    return (index.get(node) ?? []) as T[];
  }

  /** Has a live source fetch `query`, unless its kind is read whole. */
  ask(query: Query): void {
    const { read } = query.kind;
    if (!this.asks || (read !== 'follow' && read !== 'poll')) return;
    const known = this.registry.inGroup(query.kind.kind, query.kind.group);
    const asked = known?.widened ? { ...query, kind: known } : query;
    this.asked.set(queryKey(asked), asked);
  }
}
