/** The first item for each key. */
export function uniqueBy<T>(
  items: Iterable<T>,
  keyOf: (item: T) => unknown,
): T[] {
  const seen = new Set<unknown>();
  const unique: T[] = [];
  for (const item of items) {
    const key = keyOf(item);
    if (!seen.has(key)) unique.push(item);
    seen.add(key);
  }
  return unique;
}

/** The distinct values that are there. */
export function distinct<T>(items: Iterable<T | undefined>): T[] {
  return [...new Set(items)].filter((item): item is T => item !== undefined);
}

/** The same order in every locale. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** An item, a list of them, or what `condition && item` leaves. */
export type Maybe<T> = T | readonly T[] | false | 0 | '' | undefined;

/** Joins the items and lists that are there. */
export function present<T extends object>(...parts: Maybe<T>[]): T[] {
  return parts.flatMap(part => part || []);
}

/** The items that share a key, in the order in which the keys first come. */
export function groupsOf<T>(
  items: Iterable<T>,
  keyOf: (item: T) => unknown,
): T[][] {
  return [...Map.groupBy(items, keyOf).values()];
}

/** Works `compute` out once for each key. It forgets all when it knows `limit` of them. */
export function memoize<Key, Value>(
  compute: (key: Key) => Value,
  limit = Infinity,
): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return key => {
    let value = known.get(key);
    if (value !== undefined || known.has(key)) return value as Value;
    if (known.size >= limit) known.clear();
    value = compute(key);
    known.set(key, value);
    return value;
  };
}
