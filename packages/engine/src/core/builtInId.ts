/**
 * An id that an added check has stays that check's, whatever a later release
 * brings. The built-in check or runbook then goes by one that no added check can have.
 */
export function builtInId(id: string, taken: readonly string[]): string {
  return taken.includes(id) ? `builtin_${id}` : id;
}
