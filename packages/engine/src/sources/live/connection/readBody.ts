import pLimit from 'p-limit';
import { setImmediate } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { tooSlow } from './explain';
import { Answer } from './Link';
import { ReadError } from './ReadError';

const MIB = 1024 * 1024;
const LONG_ANSWER_BYTES = 16 * 1024;

/** Long answers, of whichever cluster, are dealt with one to a turn of the event loop. */
const inTurn = pLimit(1);

/**
 * The whole of an answer as text. It is unzipped last and in one step: text
 * that waited for the rest would outlive V8's quick collections, and pile up.
 */
export async function readBody(
  { headers, body }: Answer,
  limits: { mebibytes: number; timeoutMs: number },
): Promise<string> {
  const maxOutputLength = limits.mebibytes * MIB;
  const tooLarge = () =>
    new ReadError(
      `The API server’s answer is larger than the limit of ${limits.mebibytes} MiB.`,
      { tooLarge: true },
    );
  const timer = setTimeout(() => body.destroy(tooSlow()), limits.timeoutMs);
  try {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of body) {
      size += chunk.length;
      if (size > maxOutputLength) throw tooLarge();
      chunks.push(chunk);
    }
    if (size > LONG_ANSWER_BYTES) await inTurn(() => setImmediate());
    const bytes = Buffer.concat(chunks.splice(0));
    return (
      headers['content-encoding'] === 'gzip'
        ? gunzipSync(bytes, { maxOutputLength, chunkSize: 256 * 1024 })
        : bytes
    ).toString();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge() : error;
  } finally {
    clearTimeout(timer);
    body.destroy();
  }
}
