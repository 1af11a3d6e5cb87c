import { PasteReader } from '../../paste';
import { TruncatedError } from '../input/InputError';
import { formatBytes, KIB, LIMITS } from '../input/limits';

/** So much of every text is read line by line. A long log is spared the rest. */
const LOOK = 32 * KIB;
/** Words that are rare in logs are far faster to look for than a line's start. */
const WORDS = ['NAME', 'Name: ', 'Events:', 'LAST SEEN'];
const SIGN = /^(?:NAME|Name: |Events:|LAST SEEN)/m;

/** Gives a text's tables and descriptions to `paste`, and yields the rest, with every line in its place. */
export async function* withoutPrinted(
  chunks: AsyncIterable<string>,
  paste: PasteReader,
  linesYielded: () => number,
): AsyncGenerator<string> {
  let held = '';
  /** How much to hold before reading it. Nothing while the text is a log. */
  let room = LOOK;

  function release(): string {
    const { size } = paste;
    const rest = paste.read(held, linesYielded());
    if (
      paste.size > LIMITS.printed.rows ||
      paste.length > LIMITS.printed.bytes
    ) {
      throw new TruncatedError(
        `has more than ${LIMITS.printed.rows.toLocaleString('en')} rows or ${formatBytes(LIMITS.printed.bytes)} of tables and descriptions, which is the limit`,
      );
    }
    held = '';
    room = paste.size > size ? LOOK : 0;
    return rest;
  }

  for await (const chunk of chunks) {
    if (WORDS.some(each => chunk.includes(each)) && SIGN.test(chunk))
      room = LIMITS.printed.piece;
    if (room) {
      held += chunk;
      if (held.length > room) yield release();
    } else {
      yield chunk;
    }
  }
  if (held) yield release();
}
