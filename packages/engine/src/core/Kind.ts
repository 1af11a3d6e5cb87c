import type {
  Coverage,
  ObjectRef,
  Subject,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import type { ClusterView } from './ClusterView';
import { Complaint } from './Complaint';
import { metadata } from './metadata';
import { Shape, TextMap } from './shape';

/** A trimmed object of any kind. */
export interface KubeObject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: ReturnType<typeof metadata>;
  /** What containers wrote, moved out of the object's messages since it is log text. */
  readonly output?: Readonly<Record<string, string>>;
}

/** What a pack says of a kind. */
export interface KindSpec {
  kind: string;
  apiVersion: string;
  /** For an add-on's CRD: further versions that `shape` fits, the preferred first. A cluster is read in one that it serves. */
  versions?: readonly string[];
  /** Further API groups that serve the same objects. */
  otherGroups?: readonly string[];
  /** By default, the regular plural of `kind`. */
  plural?: string;
  /** As `kubectl` takes it. A file may be named for it. */
  shortName?: string;
  /** True by default. */
  namespaced?: boolean;
  /**
   * `watch`: it signals trouble, and is read whole. `follow`: it is read where
   * a check looks. `poll`: the same, and it is listed now and then for the
   * `unwell`, since it fails silently. `file`: it is never asked of a cluster.
   */
  read: 'watch' | 'poll' | 'follow' | 'file';
  /** For a followed kind with too many objects to poll: a field selector whose first matches are. */
  sampleWhere?: TextMap;
  /**
   * The subject whose faults are found in it: while it cannot be read, a cluster is
   * `unknown` at best. Without one, the kind only sharpens a cause.
   */
  subject?: Subject;
  /** A CRD serves it, so a cluster may well lack it. */
  crd?: boolean;
  /** For a kind with large objects, since parsing a page blocks the process. */
  pageSize?: number;
  /** For a polled kind with large objects: how many intervals its poll rests for each page after the first. */
  restsPerPage?: number;
  /** Has the API server leave out what `keep` would drop. A label without a value must be absent. */
  selector?: { labels?: TextMap; fields?: TextMap };
  /**
   * An older ClusterRole may not grant it. While it is forbidden its subject is named as
   * unchecked, and the status stays. If its CRD is absent, it costs no request.
   */
  addOn?: boolean;
  /** No pack knows it, so the shipped ClusterRole does not grant it. */
  custom?: boolean;
  /** Config names it, so it is asked for just as it is written. */
  asConfigured?: boolean;
  /** An added check reads it, so it stands in for a pack's kind, which keeps less. */
  widened?: boolean;
  /** It is read if it can be. If not, that is no gap. */
  optional?: boolean;
  /** No pack knows it, and no config names it: it is judged by convention. */
  generic?: boolean;
  /** Its conditions quote the errors, and the output, of other things. */
  quotesErrors?: boolean;
  /** For one that is not watched: a check can find it at fault with no other object at hand. It is in manifests, and has a status. */
  canFail?: boolean;
  /** Fields by any of which an object that names no kind is known. Of two kinds that match, the later counts. */
  knownBy?: readonly string[];
  /** People write it by hand, so one in a file may never have been in a cluster. */
  inManifests?: boolean;
  /** What the YAML of a stored object has, unless it was cut. Keys come sorted, so `status` is last. */
  endsWith?: {
    /** A status with one of these phases, and with all of these conditions. */
    phases?: readonly string[];
    conditions?: readonly string[];
    /** For a kind that has no status at first: a field of its `spec`. */
    orSpecField?: string;
  };
}

/** What a pack knows of a kind's objects. */
export interface KindHooks<T> {
  /** False for an object of no use, which is dropped on arrival. */
  keep?(object: T): boolean;
  /**
   * In trouble, or about to be. A poll keeps only these, and the others are unread.
   * An object that was looked up by name stays followed for as long as this holds.
   */
  unwell?(object: T, now: number): boolean;
  /** For a kind that only added checks know: those of `objects` on which none of them has a word. */
  passedOver?(objects: readonly T[], now: number): readonly T[];
  /** Its class, issuer or source. By default, what the `…Ref` fields of its spec point to. */
  needs?(object: T, state: ClusterView): ObjectRef[];
  /** What its status says is wrong, the most telling first. By default, that is read by convention. */
  complaints?(object: T, now: number): Complaint[];
}

/** A value, so that `state.get(Pod, name, namespace)` is typed. */
export interface Kind<T extends KubeObject = KubeObject>
  extends KindSpec, KindHooks<T> {
  /** Kinds share names across groups, and not this. */
  id: string;
  /** Empty for the core group. */
  group: string;
  version: string;
  plural: string;
  namespaced: boolean;
  /** Keeps only the fields that checks and pages read. */
  shape: Shape<T>;
}

export type ObjectOf<K> = K extends Kind<infer T> ? T : never;

export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
}

type GroupKind = Pick<Coverage, 'kind' | 'group'>;

export function kindId({ kind, group }: GroupKind): string {
  return group ? `${kind}.${group}` : kind;
}

/** A kind as the report names it. */
export function nameOfKind({ kind, group }: Kind): GroupKind {
  return group ? { kind, group } : { kind };
}

/** A resource's plural is nearly always regular. */
export function pluralOf(kind: string): string {
  return `${kind
    .toLowerCase()
    .replace(/([^aeiou])y$/, '$1ie')
    .replace(/(s|x|ch|sh)$/, '$1e')}s`;
}

type Trimmed<N, F> = F & Omit<KubeObject, 'metadata'> & { readonly kind: N };

export function defineKind<
  const N extends string,
  F extends Pick<KubeObject, 'metadata'>,
>(
  spec: { kind: N; shape: Shape<F> } & KindSpec,
  hooks?: KindHooks<NoInfer<Trimmed<N, F>>>,
): Kind<Trimmed<N, F>> {
  const { kind, apiVersion, plural = pluralOf(kind), shape } = spec;
  const group = groupOf(apiVersion);
  return {
    ...spec,
    ...hooks,
    id: kindId({ kind, group }),
    group,
    version: apiVersion.slice(apiVersion.indexOf('/') + 1),
    plural,
    namespaced: spec.namespaced ?? true,
    shape: raw => ({ apiVersion, kind, ...shape(raw) }),
  };
}

export function isOfKind<T extends KubeObject>(
  object: KubeObject,
  kind: Kind<T>,
): object is T {
  return object.kind === kind.kind && object.apiVersion === kind.apiVersion;
}
