import { memoize } from './collections';
import { maskSecrets } from './maskSecrets';

/**
 * A shape is an allow-list of fields, written as a function from untrusted
 * JSON to its typed part. A field that is missing, null or of the wrong type
 * comes out `undefined` (a list or a record, empty), so no check can trip on
 * it. Applying a shape to its own output changes nothing.
 */
export type Shape<T> = (value: unknown) => T;

export const MESSAGE_LIMIT = 2000;
const NOTHING: Readonly<Record<string, never>> = Object.freeze({});
const NO_ITEMS: readonly never[] = Object.freeze([]);

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const text: Shape<string | undefined> = value =>
  typeof value === 'string' ? value : undefined;

const firstCopy = memoize((value: string) => value, 20_000);

/** For a text that thousands of objects have, such as a namespace: it is in memory once. */
export const commonText: Shape<string | undefined> = value =>
  typeof value === 'string' && value.length < 64
    ? firstCopy(value)
    : text(value);

/** Digits in quotes count too: converters between YAML and JSON leave those. */
export const number: Shape<number | undefined> = value => {
  const parsed =
    typeof value === 'string' && /^-?\d+$/.test(value) ? Number(value) : value;
  return typeof parsed === 'number' && Number.isFinite(parsed)
    ? parsed
    : undefined;
};

export const flag: Shape<boolean | undefined> = value =>
  typeof value === 'boolean' ? value : undefined;

/** Like Events come with one message, which is then masked once, and in memory once. */
const masked = memoize(
  (raw: string) => maskSecrets(raw).slice(0, MESSAGE_LIMIT),
  200,
);

/** Free text from a cluster: bounded, and with credentials masked. */
export const message: Shape<string | undefined> = value =>
  typeof value === 'string'
    ? masked(value.slice(0, 2 * MESSAGE_LIMIT))
    : undefined;

export const port: Shape<string | number | undefined> = value =>
  number(value) ?? text(value);

export function listOf<T>(item: Shape<T>): Shape<readonly NonNullable<T>[]> {
  return value => {
    if (!Array.isArray(value) || !value.length) return NO_ITEMS;
    // The copy fits its items, where `filter` leaves room for 16 more.
    return value
      .map(each => (each === null ? undefined : item(each)))
      .filter((each): each is NonNullable<T> => each !== undefined)
      .slice();
  };
}

export const texts = listOf(text);

export type TextMap = Readonly<Record<string, string | undefined>>;

/** A map of strings such as labels; with `keep`, only the keys that it accepts. */
export function textMap(keep?: RegExp): Shape<TextMap> {
  return value => {
    if (!isRecord(value)) return NOTHING;
    const entries = Object.entries(value).filter(
      (entry): entry is [string, string] =>
        typeof entry[1] === 'string' && (!keep || keep.test(entry[0])),
    );
    return entries.length ? Object.fromEntries(entries) : NOTHING;
  };
}

/** Makes the same as `{}`, but V8 learns to give the objects of one maker just the room that they need. */
function plainObjects(): () => Record<string, unknown> {
  function Plain() {}
  Plain.prototype = Object.prototype;
  return () => new (Plain as unknown as new () => Record<string, unknown>)();
}

/** An object that is always there, so that checks need no chain of `?.`. */
export function fields<S extends Record<string, Shape<unknown>>>(
  shapes: S,
): Shape<{ readonly [K in keyof S]: ReturnType<S[K]> }> {
  const entries = Object.entries(shapes);
  const create = plainObjects();
  const build = (source: Record<string, unknown>) => {
    const result = create();
    for (const [key, shape] of entries) {
      const field = shape(source[key]);
      if (field !== undefined) result[key] = field;
    }
    return result as { [K in keyof S]: ReturnType<S[K]> };
  };
  const empty = Object.freeze(build(NOTHING));
  return value => (isRecord(value) ? build(value) : empty);
}

/** For an object whose absence means something. */
export function optional<T>(shape: Shape<T>): Shape<T | undefined> {
  return value => (isRecord(value) ? shape(value) : undefined);
}

/** Rewrites an object before `shape` trims it. */
export function derived<T>(
  rewrite: (source: Record<string, unknown>) => Record<string, unknown>,
  shape: Shape<T>,
): Shape<T> {
  return value => shape(isRecord(value) ? rewrite(value) : value);
}
