import { distinct } from '../../core/collections';
import { plural } from '../../core/prose';
import { ObjectRef } from '../../core/refs';
import { earliest } from '../../core/time';
import { countTenants } from '../../model/tenants';

interface Victim {
  object: ObjectRef;
  since?: number;
}

/** "3 claims in 2 namespaces". */
export function counted(victims: readonly Victim[], noun: string): string {
  return `${plural(victims.length, noun)} in ${plural(countTenants(victims), 'namespace')}`;
}

/** The parts of a finding that come from those whom its fault holds up. */
export function heldUp(victims: readonly Victim[]) {
  return {
    since: earliest(victims.map(each => each.since)),
    explains: victims.map(each => each.object),
  };
}

/** The value that all of them have, if there is one. */
export function shared<T, V>(
  items: readonly T[],
  valueOf: (item: T) => V | undefined,
): V | undefined {
  const values = distinct(items.map(valueOf));
  return values.length === 1 ? values[0] : undefined;
}
