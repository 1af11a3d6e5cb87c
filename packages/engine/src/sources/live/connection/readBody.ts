import { gunzipSync } from 'node:zlib';
import { Deadline } from '../queue/Deadline';
import { tooSlow } from './explain';
import { Answer } from './Link';
import { ReadError } from './ReadError';

const MIB = 1024 * 1024;

function tooLarge(mebibytes: number): ReadError {
  return new ReadError(
    `The API server’s answer is larger than the limit of ${mebibytes} MiB.`,
    { tooLarge: true },
  );
}

function unzip(bytes: Buffer, mebibytes: number): Buffer {
  const maxOutputLength = mebibytes * MIB;
  // The last four bytes tell the size, so that the text needs no joining of parts.
  const size = bytes.length < 4 ? 0 : bytes.readUInt32LE(bytes.length - 4);
  const chunkSize = Math.min(Math.max(size + 1024, 16 * 1024), 8 * MIB);
  try {
    return gunzipSync(bytes, { maxOutputLength, chunkSize });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge(mebibytes) : error;
  }
}

/**
 * Receives the whole of an answer, and resolves to a function that gives its
 * bytes, once. So an answer that waits for its turn does so zipped.
 */
export async function readBody(
  { headers, body }: Answer,
  { mebibytes, timeoutMs }: { mebibytes: number; timeoutMs: number },
): Promise<() => Buffer> {
  const deadline = new Deadline(timeoutMs, () => body.destroy(tooSlow()));
  const chunks: Buffer[] = [];
  try {
    let size = 0;
    for await (const chunk of body) {
      size += chunk.length;
      if (size > mebibytes * MIB) throw tooLarge(mebibytes);
      chunks.push(chunk);
    }
  } finally {
    deadline.cancel();
    body.destroy();
  }
  return () => {
    const bytes = Buffer.concat(chunks.splice(0));
    if (headers['content-encoding'] !== 'gzip') return bytes;
    const unzipped = unzip(bytes, mebibytes);
    free(bytes);
    return unzipped;
  };
}

/** Ends the use of an answer's bytes. Left to V8, each 64 MiB of them would cost a collection of the whole heap. */
export function free({ buffer, length }: Buffer): void {
  // A small one shares its memory with others.
  if (length > Buffer.poolSize && buffer instanceof ArrayBuffer)
    buffer.transfer(0);
}
