import { groupOf, KINDS } from './kinds';
import { conditions, metadata } from './shapes/common';
import { fields } from './shapes/shape';

/** @public */
export interface CustomResource {
  apiVersion: string;
  kind: string;
  /** By default, the regular plural of `kind`. */
  plural?: string;
}

const shape = fields({ metadata, status: fields({ conditions }) });

/** A CRD's plural is nearly always regular. */
export function pluralOf(kind: string): string {
  return `${kind
    .toLowerCase()
    .replace(/([^aeiou])y$/, '$1ie')
    .replace(/(s|x|ch|sh)$/, '$1e')}s`;
}

/**
 * Adds a custom resource to the kinds that this process can read, as a
 * supporting kind of which only metadata and conditions are kept, and returns
 * its key. The key's type is that of a built-in kind with those same fields.
 */
export function registerKind({
  apiVersion,
  kind,
  plural = pluralOf(kind),
}: CustomResource): 'ClusterOperator' {
  const group = groupOf(apiVersion);
  // Every CRD's group has a dot and the core group has none, so this can never read Secrets.
  if (!group.includes('.')) {
    throw new Error(
      `${apiVersion} is not the API version of a custom resource`,
    );
  }
  const version = apiVersion.slice(group.length + 1);
  // A list across namespaces has the same path in either scope.
  const info = {
    group,
    version,
    plural,
    namespaced: true,
    use: 'supporting',
    custom: true,
    shape,
  };
  const kinds: Record<
    string,
    { group: string; version: string; custom?: boolean }
  > = KINDS;
  const taken = Object.hasOwn(kinds, kind) ? kinds[kind] : undefined;
  const free =
    !taken ||
    (taken.custom && taken.group === group && taken.version === version);
  const key = free ? kind : `${kind}.${version}.${group}`;
  kinds[key] = info;
  return key as 'ClusterOperator';
}
