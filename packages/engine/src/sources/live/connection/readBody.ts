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
  const chunkSize = Math.min(Math.max(size + 1, 16 * 1024), 8 * MIB);
  try {
    return gunzipSync(bytes, { maxOutputLength, chunkSize });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge(mebibytes) : error;
  }
}

/**
 * Receives the whole of an answer, and resolves to a function that gives its
 * text, once. So an answer that waits for its turn does so zipped, and its
 * text does not outlive V8's quick collections.
 */
export async function readBody(
  { headers, body }: Answer,
  { mebibytes, timeoutMs }: { mebibytes: number; timeoutMs: number },
): Promise<() => string> {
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
    const zipped = headers['content-encoding'] === 'gzip';
    return (zipped ? unzip(bytes, mebibytes) : bytes).toString();
  };
}
