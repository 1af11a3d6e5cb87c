import { finished } from 'node:stream/promises';
import { toTextStream } from '../../encoding';
import { Bytes } from '../archives/Entry';
import { KIB } from '../input/limits';

const CHUNK = 64 * KIB;
/** Only a line longer than this is ever cut between two chunks. */
const WHOLE_LINE = 16 * KIB;
const LONGEST_ESCAPE = 32;
const TERMINAL_CODES =
  // eslint-disable-next-line no-control-regex
  /\x1b(?:\[[0-?]{0,24}[@-~]|\][^\x07\x1b\n]{0,256}(?:\x07|\x1b\\)|\(B)/g;

/** Undoes what terminals, Windows and web pages add to a text. */
function clean(raw: string): string {
  let text = raw;
  if (text.includes('\x1b')) text = text.replace(TERMINAL_CODES, '');
  if (text.includes('\r')) text = text.replace(/\r{1,2}\n|\r/g, '\n');
  // Files that were joined keep a byte-order mark each.
  if (text.includes('\ufeff')) text = text.replaceAll('\ufeff', '');
  if (text.includes('\u00a0')) text = text.replaceAll('\u00a0', ' ');
  return text;
}

/** Where to end a chunk: after a line, and never within a CRLF or a colour code. */
function cutPoint(text: string): number {
  const afterLine = text.lastIndexOf('\n') + 1;
  if (text.length - afterLine < WHOLE_LINE) return afterLine;
  const afterMacLine = text.lastIndexOf('\r', text.length - 4) + 1;
  if (text.length - afterMacLine < WHOLE_LINE && text[afterMacLine] !== '\r')
    return afterMacLine;
  const escape = text.indexOf('\x1b', text.length - LONGEST_ESCAPE);
  return escape < 0 ? text.length - Number(text.endsWith('\r')) : escape;
}

/** A file's text, however it was saved, in chunks that end where lines do. The last ends in a newline. */
export async function* decode(source: Bytes): AsyncGenerator<string> {
  let pending = '';
  let atLineStart = true;
  // Fed by hand: a pipe would read on in an archive's entry after its reader gave up.
  const decoder = toTextStream().on('data', text => (pending += text));
  for await (const bytes of source) {
    for (let offset = 0; offset < bytes.length; offset += CHUNK) {
      await new Promise(done =>
        decoder.write(bytes.subarray(offset, offset + CHUNK), done),
      );
      const lines = pending.slice(0, cutPoint(pending));
      if (!lines) continue;
      pending = pending.slice(lines.length);
      atLineStart = /[\r\n]/.test(lines[lines.length - 1]);
      yield clean(lines);
    }
  }
  await finished(decoder.end());
  if (pending || !atLineStart) yield clean(`${pending}\n`);
}
