import { distance } from 'fastest-levenshtein';

/** The one of `names` that was probably meant. */
export function misspelling(
  name: string,
  names: readonly string[],
): string | undefined {
  return names.find(
    each => distance(each.toLowerCase(), name.toLowerCase()) <= 2,
  );
}
