import { kindOfPlural } from '../layouts/FileRole';
import { Gap } from './Part';

/** What kubectl failed to list, from an error line among its output. */
export function refusedKind(
  line: string,
): Pick<Gap, 'kind' | 'state'> | undefined {
  if (!line.startsWith('Error from server')) return undefined;
  const [, plural, group] =
    /cannot list resource "(\w+)" in API group "([\w.-]*)"/.exec(line) ?? [];
  if (!plural) return { state: 'failed' };
  const kind = kindOfPlural(plural, group);
  return kind && { kind, state: 'forbidden' };
}
