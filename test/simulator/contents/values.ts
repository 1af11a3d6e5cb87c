import { createHash } from 'node:crypto';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;

export function timestamp(time: number): string {
  return `${new Date(time).toISOString().slice(0, 19)}Z`;
}

export const INSTALLED_AT = timestamp(Date.now() - 30 * 24 * HOUR);

/** No two objects of a kind were made at the same time. */
export function madeAt(index: number): string {
  return timestamp(Date.parse(INSTALLED_AT) + index * 7 * SECOND);
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** Eight hex digits that look random, and differ for each number. */
export function tag(index: number): string {
  return (Math.imul(index + 1, 0x9e3779b1) >>> 0).toString(16).padStart(8, '0');
}

export function uidOf(index: number): string {
  return `${tag(index)}-7c1e-4b0a-9d52-${tag(index + 7)}e3f1`;
}

/** Bytes that do not compress, as digests and icons do not. */
export function noise(
  seed: string,
  bytes: number,
  encoding: 'hex' | 'base64',
): string {
  return createHash('shake256', { outputLength: bytes })
    .update(seed)
    .digest(encoding);
}

const WORDS = (
  'the a of to and in is for with each when cluster operator resource replica storage backup network policy ' +
  'certificate volume metrics configures manages creates updates default optional desired status'
).split(' ');

/** Text that compresses about as well as documentation does. */
export function prose(seed: string, words: number): string {
  return [...Buffer.from(noise(seed, words, 'hex'), 'hex')]
    .map(byte => WORDS[byte % WORDS.length])
    .join(' ');
}

export function imageOf(name: string): string {
  return `registry.example.com/platform/${name}@sha256:${noise(name, 32, 'hex')}`;
}

export function condition(
  type: string,
  status: 'True' | 'False' | 'Unknown',
  reason = 'AsExpected',
  message = '',
): object {
  return { type, status, reason, message, lastTransitionTime: INSTALLED_AT };
}

export function nodeName(index: number): string {
  return `worker-${tag(index)}.eu-west-1.compute.example`;
}

export function addressOf(index: number): string {
  return `10.${(index >> 16) & 255}.${(index >> 8) & 255}.${index & 255}`;
}

export function tenantNamespace(index: number): string {
  return `team-${tag(index)}-apps`;
}

export function operatorName(index: number): string {
  return `product${index}-operator`;
}
