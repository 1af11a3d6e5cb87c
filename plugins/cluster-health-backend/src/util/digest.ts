import { createHash } from 'node:crypto';

/** A short stand-in for a JSON value, for telling whether it changed. */
export function digest(value: unknown): string {
  return createHash('sha256')
    .update(JSON.stringify(value))
    .digest('base64url')
    .slice(0, 22);
}
