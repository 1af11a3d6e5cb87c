import { Text } from '../hooks/useText';

const NAMED = 3;

/** "a, b, c and 4 more", without repeats. With `total`, `names` are only the first of so many. */
export function someOf(
  t: Text,
  names: readonly string[],
  total?: number,
): string {
  const distinct = [...new Set(names)];
  const named = distinct.slice(0, NAMED).join(', ');
  const unnamed = (total ?? distinct.length) - NAMED;
  return unnamed > 0
    ? t('caveats.andMore', { named, number: String(unnamed) })
    : named;
}
