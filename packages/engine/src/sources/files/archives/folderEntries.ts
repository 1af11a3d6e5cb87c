import { createReadStream, Dirent, ReadStream, Stats } from 'node:fs';
import { lstat, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { compareText } from '../../../core/collections';
import { InputTooLargeError } from '../input/InputError';
import { LIMITS } from '../input/limits';
import { Entry } from './Entry';

const NEVER_DUMPS = new Set(['.git', 'node_modules']);

/** An entry for a file on disk, which is closed when the next entry is asked for. */
export function* fileEntry(
  path: string,
  diskPath: string,
  stats: Stats,
): Generator<Entry> {
  let stream: ReadStream | undefined;
  try {
    yield {
      path,
      ...(stats.isFile() && {
        diskPath,
        size: stats.size,
        modifiedAt: stats.mtimeMs,
      }),
      open: start =>
        (stream = createReadStream(diskPath, start ? { start } : {})),
    };
  } finally {
    stream?.destroy();
  }
}

/** A folder's own files come before its subfolders. Links are never followed. */
export async function* folderEntries(
  root: string,
  parents: string[] = [],
): AsyncGenerator<Entry> {
  if (parents.length > LIMITS.folderDepth) {
    throw new InputTooLargeError(
      `has folders nested more than ${LIMITS.folderDepth} deep`,
    );
  }
  let children: Dirent[];
  try {
    children = await readdir(join(root, ...parents), { withFileTypes: true });
  } catch (error) {
    if (!parents.length) throw error;
    yield { path: parents.join('/'), error };
    return;
  }
  children.sort(
    (a, b) =>
      Number(a.isDirectory()) - Number(b.isDirectory()) ||
      compareText(a.name, b.name),
  );
  for (const child of children) {
    const parts = [...parents, child.name];
    const path = parts.join('/');
    if (child.isFile()) {
      const diskPath = join(root, ...parts);
      yield* await lstat(diskPath).then(
        stats => fileEntry(path, diskPath, stats),
        error => [{ path, error }],
      );
    } else {
      yield { path, isLink: child.isSymbolicLink() };
      if (child.isDirectory() && !NEVER_DUMPS.has(child.name))
        yield* folderEntries(root, parts);
    }
  }
}
