import { stat } from 'node:fs/promises';
import { clip } from '../../core/prose';
import { Bytes, Entry } from './archives/Entry';
import { fileEntry, folderEntries } from './archives/folderEntries';
import { unpack } from './archives/unpack';
import { Capture } from './capture/Capture';
import { InputFile } from './capture/InputFile';
import { Input } from './input/Input';
import { InputError, toInputError } from './input/InputError';
import { LIMITS } from './input/limits';
import { place } from './layouts/place';
import { noteBroken } from './noteBroken';

function refuseLink(): never {
  throw new InputError(
    'is a link, which is not followed',
    'Pass what it points to.',
  );
}

/** Counts what comes beyond the size that was declared: all of a stream, and what gzip adds. */
async function* counted(bytes: Bytes, capture: Capture, declared = 0): Bytes {
  let left = declared;
  for await (const chunk of bytes) {
    capture.countBytes(Math.max(0, chunk.length - left));
    left = Math.max(0, left - chunk.length);
    yield chunk;
  }
}

/** Gives an entry its place, unless it is not worth opening. */
function toFile(entry: Entry, capture: Capture): InputFile | undefined {
  const { path } = entry;
  if (entry.error) {
    const { problem, advice } = toInputError(entry.error);
    capture.unlisted.gaps.push({
      state: 'failed',
      detail: `${clip(path, 500)} ${problem}`,
      advice,
      container: `${path}/`,
    });
  }
  if (!entry.open && !entry.isLink) return undefined;
  const { layout, root, role } = place(path, capture.registry);
  const isSkipped =
    role.is === 'ignored' ||
    // Bundles link to their logs from several places.
    (entry.isLink && (role.is !== 'objects' || path.endsWith('.log'))) ||
    (role.is !== 'timestamps' &&
      capture.positionOf(layout, root) === 'within' &&
      !capture.isAddedLog(path));
  if (isSkipped) return undefined;
  const folder = capture.folder(layout, root);
  return { open: refuseLink, ...entry, role, folder };
}

async function* walk(
  entries: AsyncIterable<Entry> | Iterable<Entry>,
  capture: Capture,
  /** The paths of the archives around them, the innermost last. */
  archives: string[] = [],
): AsyncGenerator<InputFile> {
  for await (const entry of entries) {
    capture.countEntry(entry.size);
    const path = [archives.at(-1), entry.path].filter(Boolean).join('/');
    const file = toFile({ ...entry, path }, capture);
    if (file?.role.is !== 'objects') {
      if (file) yield file;
      continue;
    }
    try {
      const inside = await unpack(file.open(), file.diskPath);
      if ('content' in inside) {
        const open = () => counted(inside.content, capture, file.size);
        yield { ...file, open };
        continue;
      }
      file.isArchive = true;
      if (archives.length === LIMITS.archiveDepth) {
        throw new InputError(
          `is an archive nested more than ${archives.length} deep, which is the limit`,
          'Unpack it first.',
        );
      }
      yield* walk(inside.entries, capture, [...archives, path]);
    } catch (error) {
      noteBroken(file, error, capture.registry);
    }
  }
}

/** The files to read, out of their folders, archives and gzip. Each can be read until the next is asked for. */
export async function* filesIn(
  input: Input,
  capture: Capture,
): AsyncGenerator<InputFile> {
  if ('stream' in input)
    return yield* walk([{ path: '', open: () => input.stream }], capture);
  const stats = await stat(input.path);
  return yield* walk(
    stats.isDirectory()
      ? folderEntries(input.path)
      : fileEntry('', input.path, stats),
    capture,
  );
}
