import { InputError } from '@backstage/errors';
import { Request } from 'express';

export function textQuery(request: Request, name: string): string | undefined {
  const value = request.query[name];
  if (value === undefined || typeof value === 'string') return value;
  throw new InputError(
    `The query parameter '${name}' must be given once, as text`,
  );
}

export function timeQuery(request: Request, name: string): number | undefined {
  const value = textQuery(request, name);
  if (value === undefined) return undefined;
  // Without a zone, the answer would depend on the server's.
  const time = /^\d{4}-\d\d-\d\d(T[\d:.]+(Z|[+-]\d\d:\d\d))?$/.test(value)
    ? Date.parse(value)
    : NaN;
  if (Number.isNaN(time)) {
    throw new InputError(
      `The query parameter '${name}' must be a time such as 2026-03-01T14:05:00Z`,
    );
  }
  return time;
}
