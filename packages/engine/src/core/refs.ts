import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Maybe, present } from './collections';
import { groupOf, Kind, KubeObject } from './Kind';

export type { ObjectRef };
export type NamespacedName = Pick<ObjectRef, 'namespace' | 'name'>;
export type ObjectOrRef = KubeObject | ObjectRef;

/** A reference. For a kind that is only known by its name, `Registry.resolve` completes it. */
export function ref(
  kindOrName: Kind | string,
  name: string,
  namespace?: string,
  groupOfName?: string,
): ObjectRef {
  const { kind, group, namespaced } =
    typeof kindOrName === 'string'
      ? { kind: kindOrName, group: groupOfName, namespaced: true }
      : kindOrName;
  // Spelt out, since spreading is slow.
  if (namespace && namespaced)
    return group ? { group, kind, namespace, name } : { kind, namespace, name };
  return group ? { group, kind, name } : { kind, name };
}

export function refOf(object: ObjectOrRef): ObjectRef {
  if (!('metadata' in object)) return object;
  const { apiVersion, kind, metadata } = object;
  return ref(kind, metadata.name, metadata.namespace, groupOf(apiVersion));
}

/** References to the objects that are there. */
export function refsOf(...parts: Maybe<ObjectOrRef>[]): ObjectRef[] {
  return present(...parts).map(refOf);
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
export function fullName({ namespace, name }: NamespacedName): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** "Kind namespace/name". */
export function describeRef(object: ObjectOrRef): string {
  return `${object.kind} ${fullName(refOf(object))}`;
}
