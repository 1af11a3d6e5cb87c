import { pipeline } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { createGunzip } from 'node:zlib';
import { Answer } from './Link';
import { ReadError } from './ReadError';

const MIB = 1024 * 1024;

/** The whole of an answer as text, unzipped. */
export async function readBody(
  { headers, body }: Answer,
  limits: { mebibytes: number; timeoutMs: number },
): Promise<string> {
  const timer = setTimeout(() => {
    body.destroy(
      new ReadError(
        'The API server’s answer came too slowly. Check its load, and the network to it.',
      ),
    );
  }, limits.timeoutMs);
  try {
    const source =
      headers['content-encoding'] === 'gzip'
        ? pipeline(body, createGunzip({ chunkSize: 128 * 1024 }), () => {})
        : body;
    // Decoded as it comes: buffers that are kept until the end are slow to be freed.
    const decoder = new StringDecoder();
    let text = '';
    let size = 0;
    for await (const chunk of source) {
      size += chunk.length;
      if (size > limits.mebibytes * MIB) {
        throw new ReadError(
          `The API server’s answer is larger than the limit of ${limits.mebibytes} MiB.`,
          { tooLarge: true },
        );
      }
      text += decoder.write(chunk);
    }
    return text + decoder.end();
  } finally {
    clearTimeout(timer);
    body.destroy();
  }
}
