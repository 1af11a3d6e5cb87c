import { Readable } from 'node:stream';
import { crc32 } from 'node:zlib';
import type { Entry as ZipEntry } from 'yauzl';
import {
  damagedArchive,
  InputError,
  tooManyEntries,
} from '../input/InputError';
import { formatBytes, LIMITS } from '../input/limits';
import { Bytes, Entry, entryPath, skipping } from './Entry';

const FILE_TYPE = 0o170000;
const LINK = 0o120000;
/** In bytes, with those of zip64. */
const END_RECORDS = 98;

async function holdWhole(source: Bytes): Promise<Buffer> {
  // The system commits only the pages that are written.
  const buffer = Buffer.allocUnsafeSlow(LIMITS.streamedZipBytes);
  let length = 0;
  for await (const chunk of source) {
    if (length + chunk.length > buffer.length) {
      throw new InputError(
        `is a zip of more than ${formatBytes(buffer.length)}, which can be read only from a file of its own`,
        'Run `cluster-health diagnose FILE.zip`, or repack it as .tar.gz.',
      );
    }
    buffer.set(chunk, length);
    length += chunk.length;
  }
  return buffer.subarray(0, length);
}

/** The entries of a zip file, given by its path or by its bytes. */
export async function* zipEntries(
  source: string | Bytes,
): AsyncGenerator<Entry> {
  const yauzl = require('yauzl') as typeof import('yauzl');
  // Left to decode names, the library fails the whole archive for one with `..` in it.
  const options = { autoClose: false, decodeStrings: false };
  const opening =
    typeof source === 'string'
      ? yauzl.openPromise(source, options)
      : holdWhole(source).then(all => yauzl.fromBufferPromise(all, options));
  const zip = await opening.catch(error => {
    throw damagedArchive(error);
  });
  let stream: Readable | undefined;
  async function* contentOf(entry: ZipEntry): Bytes {
    if (entry.isEncrypted())
      throw new InputError(
        'is encrypted',
        'Unpack it with its password and pass the folder.',
      );
    stream = await zip.openReadStreamPromise(entry);
    let checksum = 0;
    for await (const chunk of stream) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32)
      throw new InputError('fails its checksum', 'Copy it again.');
  }
  try {
    if (zip.entryCount > LIMITS.entries) throw tooManyEntries();
    for await (const entry of zip.eachEntry()) {
      const name = entry.fileName.toString();
      const isLink =
        ((entry.externalFileAttributes >>> 16) & FILE_TYPE) === LINK;
      yield {
        path: entryPath(name),
        size: entry.uncompressedSize,
        isLink,
        ...(!isLink &&
          !/[\\/]$/.test(name) && {
            open: (count = 0) => skipping(contentOf(entry), count),
          }),
      };
      stream?.destroy();
    }
    // Of zips that were joined, the library reads one and says nothing.
    const afterIndex = zip.fileSize - Number(zip.readEntryCursor);
    if (afterIndex > END_RECORDS + zip.comment.length)
      throw new Error('other data follows its index');
  } catch (error) {
    throw damagedArchive(error);
  } finally {
    stream?.destroy();
    zip.close();
  }
}
