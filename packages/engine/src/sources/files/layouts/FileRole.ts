import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Kind } from '../../../core/Kind';
import { Registry } from '../../../core/Registry';
import { isCustomGroup } from '../../../model/kinds/resource';

/** Loose files follow no known layout. All the others are dumps. */
export type Layout = 'mustGather' | 'bundle' | 'insights' | 'sos' | 'loose';

export interface ObjectsRole {
  is: 'objects';
  /** What the path says that the file holds. */
  kind?: Kind;
  namespace?: string;
  /** Whether a list in it is whole for its kind and namespace. Unset: its content decides. */
  whole?: boolean;
  /** No pack reads what it holds, so its loss makes the input partial, and no more. */
  optional?: boolean;
  /** It shows that every kind of its API group was gathered. */
  wholeGroup?: boolean;
  /** Turns a record that is not a Kubernetes object into one. */
  convert?(record: Record<string, unknown>): unknown;
}

/** What a file is for, by its path. */
export type FileRole =
  | ObjectsRole
  | { is: 'podLog'; pod: ObjectRef }
  | { is: 'collectorErrors'; kind?: Kind }
  | { is: 'timestamps' }
  | { is: 'ignored' };

/** How a collector lays out its files. */
export interface DumpLayout {
  layout: Layout;
  /** Splits a path into the dump's folder, which is empty or ends in `/`, and the parts that `roleOf` gets. */
  path: RegExp;
  /** Nothing for a file that does not fit the layout after all. */
  roleOf(registry: Registry, ...parts: string[]): FileRole | undefined;
}

export const IGNORED: FileRole = { is: 'ignored' };

/** The role of a dump's file for a resource that no pack knows. */
export function roleOfUnknown(registry: Registry, group: string): FileRole {
  const isCovered = registry.packs.some(pack =>
    pack.coversGroups?.includes(group),
  );
  return isCustomGroup(group) && !isCovered
    ? { is: 'objects', whole: false, optional: true }
    : IGNORED;
}

/** A file that must hold objects: by its extension, or by the command that a sosreport names it for. */
export const NAMED_AS_OBJECTS =
  /\.(?:json|ya?ml|tar|tgz|zip)(?:\.gz)*$|_-o_?(?:json|yaml)(?:_|$)/i;

/** The kind that a file such as `nodes.json` or `csr.yaml` is named for. */
export function kindInFileName(
  path: string,
  registry: Registry,
): Kind | undefined {
  const name = /([^/]*)\.(?:json|ya?ml)$/.exec(path)?.[1] ?? '';
  return (
    registry.ofPlural(name) ??
    registry.kinds.find(kind => kind.shortName === name.replace(/s$/, ''))
  );
}
