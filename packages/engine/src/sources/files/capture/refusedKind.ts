import { Kind } from '../../../core/Kind';
import { excerpt, InputError } from '../InputError';
import { kindOfPlural } from '../layouts/FileRole';
import { Gap, Part } from './Part';

const DENIAL = /cannot list resource "(\w+)" in API group "([\w.-]*)"/;
/** That something does not exist is an answer, not a failure. */
const FAILURE =
  /^(?:Error from server(?! \(NotFound)|error: You must be logged in|The connection to the server|Unable to connect to the server)/;

/** The kind that the API server's message forbids to list, if the checks read it. */
export function forbiddenKind(message: string): Kind | undefined {
  const [, plural, group] = DENIAL.exec(message) ?? [];
  return plural ? kindOfPlural(plural, group) : undefined;
}

/** What kubectl failed to list, from an error line among its output. */
function refusedKind(line: string): Pick<Gap, 'kind' | 'state'> | undefined {
  if (!FAILURE.test(line)) return undefined;
  if (!DENIAL.test(line)) return { state: 'failed' };
  const kind = forbiddenKind(line);
  return kind && { kind, state: 'forbidden' };
}

export function noteRefusal(part: Part, line: string): void {
  const refused = refusedKind(line);
  if (!refused) return;
  part.gaps.push({
    ...refused,
    detail: excerpt(line),
    advice: refused.kind ? undefined : 'Run that command again.',
  });
  part.refusal ??= new InputError(
    `holds an error from the API server and no objects: “${excerpt(line)}”`,
  );
}
