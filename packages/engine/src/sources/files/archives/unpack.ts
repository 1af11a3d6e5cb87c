import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import {
  damagedArchive,
  InputError,
  InputTooLargeError,
} from '../input/InputError';
import { formatBytes, KIB, LIMITS } from '../input/limits';
import { peek } from '../input/peek';
import { Bytes, Entry } from './Entry';
import { tarEntries } from './tarEntries';
import { zipEntries } from './zipEntries';

const piped = (tool: string) =>
  `Run \`${tool} -dc FILE | cluster-health diagnose -\`, or repack it as .tar.gz.`;
const UNPACK_IT = 'Unpack it and pass the folder, or repack it as .tar.gz.';

/** By the hex of their first bytes. */
const UNSUPPORTED = [
  { magic: /^fd377a585a00/, format: 'xz', advice: piped('xz') },
  { magic: /^425a683.314159/, format: 'bzip2', advice: piped('bzip2') },
  { magic: /^28b52ffd/, format: 'zstd', advice: piped('zstd') },
  { magic: /^377abcaf271c/, format: '7z', advice: UNPACK_IT },
  { magic: /^526172211a07/, format: 'RAR', advice: UNPACK_IT },
];

async function* gunzip(source: Bytes): Bytes {
  const inflater = createGunzip({ chunkSize: 64 * KIB });
  let given = 0;
  /** Where the last byte that is no padding lies. */
  let contentEnd = 0;
  async function* measured(): Bytes {
    for await (const chunk of source) {
      const last = chunk.findLastIndex(byte => byte !== 0);
      if (last >= 0) contentEnd = given + last + 1;
      given += chunk.length;
      yield chunk;
    }
  }
  // An error destroys the inflater, and so surfaces in the loop.
  pipeline(
    Readable.from(measured(), { objectMode: false }),
    inflater,
    () => {},
  );
  const { ratio, bytes } = LIMITS.compression;
  let length = 0;
  try {
    for await (const chunk of inflater) {
      length += chunk.length;
      if (length > bytes && length > ratio * inflater.bytesWritten) {
        throw new InputTooLargeError(
          `unpacks to over ${formatBytes(bytes)} and over ${ratio} times its size, which is the limit`,
        );
      }
      yield chunk;
    }
    // zlib drops these without a word.
    if (inflater.bytesWritten < contentEnd)
      throw new Error('other data follows its end');
  } catch (error) {
    throw damagedArchive(error);
  }
}

/** Tells an archive from a plain file by its content, and takes gzip off either. */
export async function unpack(
  source: Bytes,
  diskPath?: string,
  layers = 0,
): Promise<{ entries: AsyncIterable<Entry> } | { content: Bytes }> {
  const { head, all } = await peek(source, 512);
  const start = Buffer.concat(head.map(chunk => chunk.subarray(0, 512)));
  const magic = start.toString('hex', 0, 8);
  if (magic.startsWith('1f8b')) {
    if (layers === LIMITS.archiveDepth)
      throw new InputError(
        `is compressed more than ${layers} times over`,
        UNPACK_IT,
      );
    return unpack(gunzip(all), undefined, layers + 1);
  }
  if (/^504b0(304|506)/.test(magic))
    return { entries: zipEntries(diskPath ?? all) };
  if (/^ustar(\0| {2}\0)/.test(start.toString('latin1', 257, 265)))
    return { entries: tarEntries(all) };
  const unsupported = UNSUPPORTED.find(each => each.magic.test(magic));
  if (unsupported) {
    throw new InputError(
      `is packed with ${unsupported.format}, which is not read`,
      unsupported.advice,
    );
  }
  return { content: all };
}
