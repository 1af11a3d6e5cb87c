/** The first item for each key. */
export function uniqueBy<T>(
  items: Iterable<T>,
  keyOf: (item: T) => unknown,
): T[] {
  return [...Map.groupBy(items, keyOf).values()].map(([first]) => first);
}

/** The distinct values that are there. */
export function distinct<T>(items: Iterable<T | undefined>): T[] {
  return [...new Set(items)].filter((item): item is T => item !== undefined);
}

/** The same order in every locale. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
