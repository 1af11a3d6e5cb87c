/**
 * Whether `name` is `pattern`, in which a last `*` matches any ending.
 *
 * @public
 */
export function matchesPattern(name: string, pattern: string): boolean {
  return pattern.endsWith('*')
    ? name.startsWith(pattern.slice(0, -1))
    : name === pattern;
}
