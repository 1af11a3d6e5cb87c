import { Kind } from '../../../core/Kind';
import { Registry } from '../../../core/Registry';
import { excerpt, InputError } from '../input/InputError';
import { Folder, Gap } from './Folder';

const DENIAL = /cannot list resource "(\w+)" in API group "([\w.-]*)"/;
/** That something does not exist is an answer, not a failure. */
const FAILURE =
  /^(?:Error from server(?! \(NotFound)|error: You must be logged in|The connection to the server|Unable to connect to the server)/;
const NOTHING_THERE = /could not find the requested resource|not found/;

/** The kind that the API server's message forbids to list, if the checks read it. */
function forbiddenKind(message: string, registry: Registry): Kind | undefined {
  const [, plural = '', group] = DENIAL.exec(message) ?? [];
  return registry.ofPlural(plural, group);
}

/** Records what kubectl failed to list, if this line among its output says so. */
export function noteApiError(
  folder: Folder,
  line: string,
  registry: Registry,
): void {
  if (!FAILURE.test(line)) return;
  const kind = forbiddenKind(line, registry);
  if (!kind && DENIAL.test(line)) return;
  const detail = excerpt(line);
  folder.gaps.push(
    kind
      ? { kind, state: 'forbidden', detail }
      : { state: 'failed', detail, advice: 'Run that command again.' },
  );
  folder.refusal ??= new InputError(
    `holds an error from the API server and no objects: “${detail}”`,
  );
}

/** What a support bundle's `…-errors.json`, a list or a map of messages, says is lacking: one gap for each kind. */
export function collectorGaps(
  path: string,
  json: string,
  registry: Registry,
  of?: Kind,
): Gap[] {
  const gaps = new Map<Kind, Gap>();
  for (const message of Object.values(
    JSON.parse(json.trim() || 'null') ?? {},
  )) {
    if (typeof message !== 'string' || NOTHING_THERE.test(message)) continue;
    const kind = of ?? forbiddenKind(message, registry);
    if (!kind || gaps.has(kind)) continue;
    gaps.set(kind, {
      kind,
      state: message.includes('forbidden') ? 'forbidden' : 'failed',
      detail: `${path}: ${excerpt(message)}`,
    });
  }
  return [...gaps.values()];
}
