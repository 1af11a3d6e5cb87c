import { Tenant } from '@cluster-health/engine';
import { crc32 } from 'node:zlib';

const PARTS = 32;

export type TenantPart = `rows/tenants/${number}`;

/** The document that holds a namespace's troubles. */
export function partOfTenant(namespace: string): TenantPart {
  return `rows/tenants/${crc32(namespace) % PARTS}`;
}

/** Cuts tenants into a few documents, so that a change rewrites one and a look-up reads one. */
export function splitTenants(
  tenants: readonly Tenant[] = [],
): Record<TenantPart, Tenant[]> {
  return Object.fromEntries(
    Map.groupBy(tenants, each => partOfTenant(each.namespace)),
  );
}
