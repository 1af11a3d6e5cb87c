import { Kind } from '../../core/Kind';
import { clip } from '../../core/prose';
import { latest } from '../../core/time';
import { Bytes, Entry } from './archives/Entry';
import { unpack } from './archives/unpack';
import { Capture } from './capture/Capture';
import { Part, stemOf } from './capture/Part';
import {
  InputError,
  InputTooLargeError,
  toInputError,
  TruncatedError,
} from './InputError';
import { FileRole, kindInFileName, ObjectsRole } from './layouts/FileRole';
import { parseTimestamps } from './layouts/mustGather';
import { place } from './layouts/place';
import { collectorGaps } from './layouts/supportBundle';
import { LIMITS, MIB } from './limits';
import { peek } from './peek';
import { decode } from './text/decode';
import { LogTail } from './text/LogTail';
import { NAMED_AS_OBJECTS, TextFile } from './TextFile';

/** A file on its way in. */
interface Reading {
  entry: Entry;
  path: string;
  part: Part;
  /** How many archives lie around it. */
  depth: number;
  text: TextFile;
  isArchive?: boolean;
}

const ARCHIVE = /\.(?:tar|tgz|zip)(?:\.gz)*$/i;
/** Other files may lie in a folder for reasons of their own. */
const MEANT_FOR_US = /\.(?:log|gz|xz|bz2|zst|7z|rar)$/i;

async function smallText(bytes: Bytes): Promise<string> {
  return (await peek(decode(bytes), MIB)).head.join('');
}

/** What a broken file should have held: by the layout, by what came before the break, or by its name. */
function lostKinds(
  { path, text: { objects } }: Reading,
  role: FileRole,
): (Kind | undefined)[] {
  if (role.is === 'objects' && role.kind) return [role.kind];
  if (objects?.kinds.size) return [...objects.kinds];
  if (role.is !== 'objects') return [undefined];
  return [kindInFileName(path)];
}

/** Reads files, folders and archives into a capture. */
export class EntryReader {
  constructor(
    private readonly capture: Capture,
    /** The time to judge at, if given. It tells the year of logs that write none. */
    private readonly now?: number,
  ) {}

  /** Reads an input that is one file or archive. Whatever is wrong with it is thrown, except a cut. */
  async readWhole(entry: Entry): Promise<void> {
    const part = this.capture.part('loose', '');
    this.capture.countEntry(entry.size);
    const reading = this.start(entry, '', part, 0);
    try {
      await this.readContent(reading, { is: 'objects' }, entry.open!());
    } catch (error) {
      if (!(error instanceof TruncatedError)) throw error;
      this.noteBroken(reading, { is: 'objects' }, error);
      part.refusal = error;
    }
  }

  /** Reads the files of a folder or an archive. A broken one costs only itself. */
  async readEach(
    entries: AsyncIterable<Entry>,
    prefix = '',
    depth = 0,
  ): Promise<void> {
    for await (const entry of entries) {
      this.capture.countEntry(entry.size);
      if (!entry.open && !entry.error && !entry.isLink) continue;
      const path = prefix + entry.path;
      const { layout, root, role } = place(path);
      if (entry.error) {
        const { problem, advice } = toInputError(entry.error);
        this.capture.unlisted.gaps.push({
          state: 'failed',
          detail: `${clip(path, 500)} ${problem}`,
          advice,
          container: `${path}/`,
        });
        continue;
      }
      if (role.is === 'ignored' && !role.sign) continue;
      // Bundles link to their logs from several places.
      if (entry.isLink && (role.is !== 'objects' || path.endsWith('.log')))
        continue;
      const position = this.capture.positionOf(layout, root);
      if (role.is !== 'timestamps' && position === 'within') continue;
      const reading = this.start(
        entry,
        path,
        this.capture.part(layout, root),
        depth,
      );
      try {
        if (!entry.open) {
          throw new InputError(
            'is a link, which is not followed',
            'Pass what it points to.',
          );
        }
        await this.read(reading, role, entry.open);
      } catch (error) {
        if (error instanceof InputTooLargeError) throw error;
        this.noteBroken(reading, role, toInputError(error));
      }
    }
  }

  private start(
    entry: Entry,
    path: string,
    part: Part,
    depth: number,
  ): Reading {
    const referenceTime = this.now ?? (entry.modifiedAt || Date.now());
    return {
      entry,
      path,
      part,
      depth,
      text: new TextFile(path, part, this.capture, referenceTime),
    };
  }

  private async read(
    reading: Reading,
    role: FileRole,
    open: NonNullable<Entry['open']>,
  ): Promise<void> {
    const { entry, part } = reading;
    if (role.is === 'objects') {
      await this.readContent(reading, role, open());
    } else if (role.is === 'podLog') {
      const skipped = Math.max(0, (entry.size ?? 0) - LIMITS.podLogTailBytes);
      const tail = new LogTail(skipped > 0);
      for await (const chunk of decode(open(skipped))) tail.write(chunk);
      reading.text.addPodLog(role.pod, tail);
    } else if (role.is === 'timestamps') {
      part.timestamps.push(...parseTimestamps(await smallText(open())));
    } else if (role.is === 'collectorErrors') {
      const json = await smallText(open());
      part.gaps.push(...collectorGaps(reading.path, json, role.kind));
    } else if (role.sign) {
      part.signs.add(role.sign);
    }
  }

  private async readContent(
    reading: Reading,
    role: ObjectsRole,
    bytes: Bytes,
  ): Promise<void> {
    const { entry, path, part, text, depth } = reading;
    const unpacked = await unpack(bytes, entry.diskPath);
    if ('entries' in unpacked) {
      reading.isArchive = true;
      if (depth === LIMITS.archiveDepth) {
        throw new InputError(
          `is an archive nested more than ${depth} deep, which is the limit`,
          'Unpack it first.',
        );
      }
      await this.readEach(unpacked.entries, path && `${path}/`, depth + 1);
      return;
    }

    try {
      await text.read(this.counted(unpacked.content, entry.size), role);
    } finally {
      if (text.objects?.kinds.size)
        part.savedAt = latest([part.savedAt, entry.modifiedAt ?? Date.now()]);
    }
  }

  /** Counts what comes beyond the size that was declared: all of a stream, and what gzip adds. */
  private async *counted(bytes: Bytes, declared = 0): Bytes {
    let left = declared;
    for await (const chunk of bytes) {
      this.capture.countBytes(Math.max(0, chunk.length - left));
      left = Math.max(0, left - chunk.length);
      yield chunk;
    }
  }

  private noteBroken(
    reading: Reading,
    role: FileRole,
    error: InputError,
  ): void {
    const { problem, advice } = error;
    const { entry, path, part, text, isArchive } = reading;
    const name = clip(path, 500) || 'The input';
    part.refusal ??= new InputError(
      `holds nothing to judge: ${name} ${problem}`,
      advice,
    );
    // Too little may be left of an archive to know it by.
    const isCut = error instanceof TruncatedError || ARCHIVE.test(path);
    const isMeantForUs =
      (part.layout !== 'loose' && part.layout !== 'sos') ||
      isCut ||
      isArchive ||
      text.objects ||
      text.isLogTooMany ||
      NAMED_AS_OBJECTS.test(path) ||
      (entry.isLink
        ? !/\.\w+$/.test(path)
        : MEANT_FOR_US.test(path) &&
          !(entry.size === 0 && path.endsWith('.log')));
    if (!isMeantForUs) return;
    const namespace = role.is === 'objects' ? role.namespace : undefined;
    for (const kind of lostKinds(reading, role)) {
      part.gaps.push({
        kind,
        namespace,
        state: 'failed',
        detail: `${name} ${problem}`,
        advice: part.layout === 'loose' ? advice : 'Copy or gather it again.',
        isCut,
        stem: stemOf(path),
        container: isArchive ? path && `${path}/` : undefined,
      });
    }
  }
}
