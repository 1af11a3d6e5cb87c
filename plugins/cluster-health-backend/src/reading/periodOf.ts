import { InputError } from '@backstage/errors';

/** The period that a query names. By default it ends now, and lasts `lengthMs` or has no start. */
export function periodOf(
  query: { from?: string; to?: string },
  lengthMs?: number,
): { from: number; to: number } {
  const to = query.to ? Date.parse(query.to) : Date.now();
  const start = lengthMs === undefined ? Math.min(0, to) : to - lengthMs;
  const from = query.from ? Date.parse(query.from) : start;
  if (from <= to) return { from, to };
  throw new InputError("The query parameter 'from' must not be after 'to'");
}
