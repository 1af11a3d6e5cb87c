import type { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Kind, kindId, KubeObject } from './Kind';
import { LogDigest } from './LogDigest';
import { Paste } from './Paste';
import { Probes } from './Probes';
import { Query, queryKey } from './Query';
import { Registry } from './Registry';

type ByName = Map<string, KubeObject>;

/** What a source has learnt of one cluster. Checks read it through a `ClusterView`. */
export class ClusterState {
  /** By a kind's id, or by a probe's path. */
  readonly coverage = new Map<string, Coverage>();
  /** Further reasons why the cluster cannot be called healthy, such as a cut file: a sentence or two each. */
  readonly gaps: string[] = [];
  readonly logs: LogDigest[] = [];
  probes: Probes = {};
  paste?: Paste;
  /** When each lease, as `namespace/name`, was seen to change hands. Empty for a file. */
  readonly leaseHandovers = new Map<string, number[]>();
  /**
   * When each finding, by its fingerprint, was first seen. A source that keeps
   * watching sets this, and then a finding that cannot date itself waits out
   * its grace period. Without it, such a finding counts at once.
   */
  firstSeen?: ReadonlyMap<string, number>;
  /**
   * For a file that does not tell its time: how late that may be. A finding
   * whose grace period ends by then counts, as a warning at most.
   */
  mayLastUntil?: number;

  /** The kinds of which objects were put, by id. Some may be in no pack. */
  readonly kinds = new Map<string, Kind>();

  private readonly objects = new Map<string, Map<string, ByName>>();
  private readonly read = new Set<string>();

  /** `registry` has the packs by which the cluster is read and judged. */
  constructor(readonly registry: Registry) {}

  cover(entry: Coverage): void {
    this.coverage.set(kindId(entry), entry);
  }

  put<T extends KubeObject>(kind: Kind<T>, object: T): void {
    const { namespace = '', name } = object.metadata;
    this.kinds.set(kind.id, kind);
    let byNamespace = this.objects.get(kind.id);
    if (!byNamespace) this.objects.set(kind.id, (byNamespace = new Map()));
    let byName = byNamespace.get(namespace);
    if (!byName) byNamespace.set(namespace, (byName = new Map()));
    byName.set(name, object);
  }

  remove(kind: Kind, name: string, namespace = ''): void {
    const byName = this.objects.get(kind.id)?.get(namespace);
    byName?.delete(name);
    if (byName?.size === 0) this.objects.get(kind.id)?.delete(namespace);
  }

  find<T extends KubeObject>(
    kind: Kind<T>,
    name: string,
    namespace = '',
  ): T | undefined {
    return this.objects.get(kind.id)?.get(namespace)?.get(name) as
      T | undefined;
  }

  /** The objects at hand, in no set order. */
  all<T extends KubeObject>(kind: Kind<T>, namespace?: string): T[] {
    const byNamespace = this.objects.get(kind.id);
    if (!byNamespace) return [];
    const groups =
      namespace === undefined
        ? [...byNamespace.values()]
        : [byNamespace.get(namespace)];
    const objects: KubeObject[] = [];
    for (const byName of groups) byName?.forEach(each => objects.push(each));
    return objects as T[];
  }

  /** Says that every object which fits `query` is at hand, so that any other is missing. */
  markRead(query: Query): void {
    this.read.add(queryKey(query));
  }

  markUnread(query: Query): void {
    this.read.delete(queryKey(query));
  }

  /** Whether `query` was read: itself, or as part of its namespace or its kind. */
  isRead(query: Query): boolean {
    const { kind, namespace } = query;
    return [{ kind }, { kind, namespace }, query].some(each =>
      this.read.has(queryKey(each)),
    );
  }
}
