import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { Deadline } from '../queue/Deadline';
import { tooSlow } from './explain';
import { Answer } from './Link';
import { free } from './readBody';
import { ReadError } from './ReadError';

const KEPT_LIMIT_MIB = 16;
const NEWLINE = 0x0a;

/** `text` is whole lines, with a line break before the first and after the last. */
function* linesOf(text: Buffer, prefix: string): Generator<string> {
  let start = text.indexOf(`\n${prefix}`);
  while (start >= 0) {
    const end = text.indexOf(NEWLINE, start + 1);
    yield text.toString('utf8', start + 1, end);
    start = text.indexOf(`\n${prefix}`, end);
  }
}

/** The lines of an answer that begin with one of `prefixes`. The rest, however long, is never held or decoded. */
export async function readLines(
  { headers, body }: Answer,
  prefixes: readonly string[],
  limits: { timeoutMs: number },
): Promise<string[]> {
  const chunks: Readable =
    headers['content-encoding'] === 'gzip'
      ? pipeline(body, createGunzip({ chunkSize: 256 * 1024 }), () => {})
      : body;
  const deadline = new Deadline(limits.timeoutMs, () =>
    chunks.destroy(tooSlow()),
  );
  const lines: string[] = [];
  let kept = 0;
  let unfinished = Buffer.of(NEWLINE);
  try {
    for await (const chunk of chunks) {
      const text = Buffer.concat([unfinished, chunk]);
      const end = text.lastIndexOf(NEWLINE);
      unfinished = Buffer.from(text.subarray(end));
      for (const prefix of prefixes) {
        for (const line of linesOf(text.subarray(0, end + 1), prefix)) {
          lines.push(line);
          kept += line.length;
        }
      }
      free(text);
      if (kept + unfinished.length > KEPT_LIMIT_MIB * 1024 * 1024) {
        throw new ReadError(
          `What is needed of the API server’s answer is larger than the limit of ${KEPT_LIMIT_MIB} MiB.`,
          { tooLarge: true },
        );
      }
    }
    return lines;
  } finally {
    deadline.cancel();
    body.destroy();
  }
}
