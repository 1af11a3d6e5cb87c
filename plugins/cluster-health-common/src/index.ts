/**
 * API types, permissions and annotation names of the Cluster Health plugin.
 *
 * @packageDocumentation
 */

export * from './annotations';
export * from './impactOf';
export * from './permissions';
export * from './signals';
export type * from './types/diagnosis';
export type * from './types/entities';
export type * from './types/fleet';
export type * from './types/history';
export type * from './types/objects';
export type * from './types/outlook';
export type * from './types/report';
export type * from './types/runbooks';
export type * from './types/silences';
export type * from './types/tenants';
