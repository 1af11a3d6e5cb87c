import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Kind } from '../../../core/Kind';
import { CertificateSigningRequest } from '../../../model/kinds/core';
import { builtIn } from '../../../packs';
import { ClusterServiceVersion } from '../../../packs/olm/kinds';

/** Loose files follow no known layout. All the others are dumps. */
export type Layout = 'mustGather' | 'bundle' | 'insights' | 'sos' | 'loose';

export interface ObjectsRole {
  is: 'objects';
  /** What the path says that the file holds. */
  kind?: Kind;
  namespace?: string;
  /** Whether a list in it is whole for its kind and namespace. Unset: its content decides. */
  whole?: boolean;
  /** Turns a record that is not a Kubernetes object into one. */
  convert?(record: Record<string, unknown>): unknown;
}

/** What a file is for, by its path. */
export type FileRole =
  | ObjectsRole
  | { is: 'podLog'; pod: ObjectRef }
  | { is: 'collectorErrors'; kind?: Kind }
  | { is: 'timestamps' }
  | {
      is: 'ignored';
      /** The folder that it is in, where that says what was gathered. */ sign?: string;
    };

export interface Placement {
  layout: Layout;
  /** The folder at the layout's top: empty, or ending in `/`. */
  root: string;
  role: FileRole;
}

export const IGNORED: FileRole = { is: 'ignored' };

/** The kind for a resource's plural name, in `group` if that is given. */
export function kindOfPlural(plural: string, group?: string): Kind | undefined {
  return builtIn.kinds.find(
    kind =>
      kind.plural === plural && (group === undefined || kind.group === group),
  );
}

const SHORT_NAMES = new Map<string, Kind>([
  ['csv', ClusterServiceVersion],
  ['csr', CertificateSigningRequest],
]);

/** The kind that a file such as `nodes.json` or `csr.yaml` is named for. */
export function kindInFileName(path: string): Kind | undefined {
  const name = /([^/]*)\.(?:json|ya?ml)$/.exec(path)?.[1] ?? '';
  return kindOfPlural(name) ?? SHORT_NAMES.get(name.replace(/s$/, ''));
}
