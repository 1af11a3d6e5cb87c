import { Check } from '../core/Check';
import { builtIn } from '.';

/** Their order does not matter to a verdict. */
export const builtInChecks: readonly Check[] = builtIn.checks;

/**
 * An id that an added check has stays that check's, whatever a later release
 * brings. The built-in check or runbook then goes by one that no added check can have.
 */
export function builtInId(id: string, taken: readonly string[]): string {
  return taken.includes(id) ? `builtin_${id}` : id;
}

/**
 * The ids of the built-in checks, beside added checks whose ids are `taken`.
 *
 * @public
 */
export function listCheckIds(taken: readonly string[] = []): string[] {
  return builtInChecks.map(check => builtInId(check.id, taken));
}
