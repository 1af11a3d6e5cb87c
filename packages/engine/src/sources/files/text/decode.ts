import { StringDecoder } from 'node:string_decoder';
import { Bytes } from '../archives/Entry';
import { KIB } from '../limits';
import { peek } from '../peek';

const CHUNK = 64 * KIB;
/** Only a line longer than this is ever cut between two chunks. */
const WHOLE_LINE = 16 * KIB;
const LONGEST_ESCAPE = 32;
const TERMINAL_CODES =
  // eslint-disable-next-line no-control-regex
  /\x1b(?:\[[0-?]{0,24}[@-~]|\][^\x07\x1b\n]{0,256}(?:\x07|\x1b\\)|\(B)/g;

/** Without a byte-order mark, UTF-16 shows in the zero half of each ASCII character. */
function utf16Of(start: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  const mark = start.toString('hex', 0, 2);
  const zeros = [0, 0];
  start.forEach((byte, index) => (zeros[index % 2] += Number(byte === 0)));
  const [even, odd] = zeros;
  const most = start.length / 4;
  if (mark === 'fffe' || (odd > most && even < most / 4)) return 'utf-16le';
  if (mark === 'feff' || (even > most && odd < most / 4)) return 'utf-16be';
  return undefined;
}

function decoderFor(start: Buffer): (bytes: Uint8Array) => string {
  const encoding = utf16Of(start);
  if (encoding) {
    const utf16 = new TextDecoder(encoding);
    return bytes => utf16.decode(bytes, { stream: true });
  }
  const utf8 = new StringDecoder('utf8');
  return bytes => utf8.write(bytes);
}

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
  const { head, all } = await peek(source, 512);
  const toText = decoderFor(
    Buffer.concat(head.map(chunk => chunk.subarray(0, 512))),
  );
  let pending = '';
  let atLineStart = true;
  for await (const bytes of all) {
    for (let offset = 0; offset < bytes.length; offset += CHUNK) {
      const text = pending + toText(bytes.subarray(offset, offset + CHUNK));
      const cut = cutPoint(text);
      pending = text.slice(cut);
      if (!cut) continue;
      atLineStart = /[\r\n]/.test(text[cut - 1]);
      yield clean(text.slice(0, cut));
    }
  }
  if (pending || !atLineStart) yield clean(`${pending}\n`);
}
