import { name } from '../../core/metadata';
import { derived, fields, listOf, number, Shape, text } from '../../core/shape';
import { readCaBundle } from './x509';

export const serviceReference = fields({ namespace: text, name, port: number });
export type ServiceReference = ReturnType<typeof serviceReference>;

export const authorities = listOf(
  fields({ subject: text, notBefore: text, notAfter: text }),
);

/** Swaps an object's `caBundle` for `authorities`: who is in it, and for how long. */
export function withAuthorities<T>(shape: Shape<T>): Shape<T> {
  return derived(
    source =>
      typeof source.caBundle === 'string'
        ? { ...source, authorities: readCaBundle(source.caBundle) }
        : source,
    shape,
  );
}
