import { ObjectRef } from '../core/refs';

/** Two tenants may well make the same mistake. */
export const SEVERAL_TENANTS = 3;

/** How many namespaces these are in. A namespace stands for a tenant. */
export function countTenants(items: readonly { object: ObjectRef }[]): number {
  return new Set(items.flatMap(each => each.object.namespace ?? [])).size;
}
