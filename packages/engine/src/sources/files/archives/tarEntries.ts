import { pipeline } from 'node:stream/promises';
import { damagedArchive } from '../input/InputError';
import { withoutClosing } from '../input/peek';
import { Bytes, Entry, entryPath, skipping } from './Entry';

const BLOCK = 512;

export async function* tarEntries(source: Bytes): AsyncGenerator<Entry> {
  const { extract } = require('tar-stream') as typeof import('tar-stream');
  const archive = extract();
  let trailingZeros = 0;
  let sourceError: unknown;
  async function* watched(): Bytes {
    try {
      for await (const chunk of source) {
        const last = chunk.findLastIndex(byte => byte !== 0);
        trailingZeros =
          last < 0 ? trailingZeros + chunk.length : chunk.length - last - 1;
        yield chunk;
      }
    } catch (error) {
      // Thrown here, it would cost the entries that the library still holds.
      sourceError = error;
    }
  }
  const fed = pipeline(watched(), archive);
  // Reported below, by the iteration or by the last `await`.
  fed.catch(() => {});
  try {
    for await (const file of archive) {
      const { name, type, size, mtime } = file.header;
      const content = (file as Bytes)[Symbol.asyncIterator]();
      yield {
        path: entryPath(name),
        size,
        isLink: type === 'symlink' || type === 'link',
        modifiedAt: mtime?.getTime(),
        ...((type === 'file' || type === 'contiguous-file') && {
          open: (count = 0) => skipping(withoutClosing(content), count),
        }),
      };
      // The next entry comes only once this one has gone by.
      while (!(await content.next()).done);
    }
    await fed;
    if (sourceError) throw sourceError;
    // A tar cut between two entries is whole but for the empty block that should end it.
    if (trailingZeros < BLOCK) throw new Error('its end is missing');
  } catch (error) {
    throw damagedArchive(sourceError ?? error);
  } finally {
    archive.destroy();
  }
}
