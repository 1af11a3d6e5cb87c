import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { groupOf, Kind, kindOf, KINDS, ObjectOf } from './kinds';

/** A reference by kind name; the group is filled in for the kinds that the engine reads. */
export function ref(
  kind: string,
  name: string,
  namespace?: string,
  group?: string,
): ObjectRef {
  const known =
    group === undefined ? kindOf(kind) : kindOf(kind, `${group}/v1`);
  const info = known && KINDS[known];
  const apiGroup = info ? info.group : group;
  // Most references have no group, and so need no slow spreading.
  const named =
    namespace && (info?.namespaced ?? true)
      ? { kind, namespace, name }
      : { kind, name };
  return apiGroup ? { group: apiGroup, ...named } : named;
}

export function refOf({ kind, metadata }: ObjectOf<Kind>): ObjectRef {
  return ref(kind, metadata.name, metadata.namespace);
}

export function refKey({ group, kind, namespace, name }: ObjectRef): string {
  return `${group ?? ''}/${kind}/${namespace ?? ''}/${name}`;
}

/** Whether `object` is of Kubernetes' own `kind`, and not of a custom resource with that name, such as Knative's Service. */
export function isCoreKind(object: ObjectRef, kind: string): boolean {
  // A custom resource's group has a dot. `apps` and the older `extensions` have none.
  return object.kind === kind && !object.group?.includes('.');
}

/** "namespace/name", or the name alone. */
export function fullName({
  namespace,
  name,
}: {
  namespace?: string;
  name: string;
}): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** "Kind namespace/name". */
export function describeRef(object: ObjectRef): string {
  return `${object.kind} ${fullName(object)}`;
}

/** The object that an event is about. */
export function involvedRef({ involvedObject }: ObjectOf<'Event'>): ObjectRef {
  const {
    apiVersion,
    kind = 'Object',
    name = 'unnamed',
    namespace,
  } = involvedObject;
  // Some writers give a built-in kind the wrong API version, or none.
  const group = apiVersion && groupOf(apiVersion);
  return ref(kind, name, namespace, group || undefined);
}
