import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Kind } from '../../state/kinds';
import { clip } from '../../util/prose';
import { LogReader } from '../log';
import { Bytes, Entry } from './archives/Entry';
import { unpack } from './archives/unpack';
import { Capture } from './capture/Capture';
import { ObjectFile } from './capture/ObjectFile';
import { Part, stemOf } from './capture/Part';
import {
  GET_OBJECTS,
  InputError,
  InputTooLargeError,
  toInputError,
} from './InputError';
import { FileRole, kindOfPlural, ObjectsRole } from './layouts/FileRole';
import { parseTimestamps } from './layouts/mustGather';
import { place } from './layouts/place';
import { collectorError } from './layouts/supportBundle';
import { KIB, LIMITS, MIB } from './limits';
import { peek } from './peek';
import { decode } from './text/decode';
import { JsonSplitter } from './text/JsonSplitter';
import { LogTail } from './text/LogTail';
import { PodLogSections } from './text/PodLogSections';
import { clientFailure, sniff } from './text/sniff';
import { countLines } from './text/Splitter';
import { YamlSplitter } from './text/YamlSplitter';

const HEAD = 32 * KIB;

/** A file on its way in. */
interface Reading {
  entry: Entry;
  path: string;
  part: Part;
  /** How many archives lie around it. */
  depth: number;
  objects?: ObjectFile;
}

async function smallText(bytes: Bytes): Promise<string> {
  return (await peek(decode(bytes), MIB)).head.join('');
}

/** What a broken file should have held: by the layout, by what came before the break, or by its name. */
function lostKinds(
  { path, objects }: Reading,
  role: FileRole,
): (Kind | undefined)[] {
  if (role.is === 'objects' && role.kind) return [role.kind];
  if (objects?.kinds.size) return [...objects.kinds];
  return [
    role.is === 'objects'
      ? kindOfPlural(stemOf(path).split('/').at(-1) ?? '')
      : undefined,
  ];
}

/** Reads files, folders and archives into a capture. */
export class EntryReader {
  constructor(
    private readonly capture: Capture,
    /** The time to judge at, if given. It tells the year of logs that write none. */
    private readonly now?: number,
  ) {}

  /** Reads an input that is one file or archive. Whatever is wrong with it is thrown. */
  async readWhole(entry: Entry): Promise<void> {
    const part = this.capture.part('loose', '');
    this.capture.countEntry(entry.size);
    await this.readContent(
      { entry, path: '', part, depth: 0 },
      { is: 'objects' },
      entry.open!(),
    );
  }

  /** Reads the files of a folder or an archive. A broken one costs only itself. */
  async readEach(
    entries: AsyncIterable<Entry>,
    prefix = '',
    depth = 0,
  ): Promise<void> {
    for await (const entry of entries) {
      this.capture.countEntry(entry.size);
      if (!entry.open && !entry.error) continue;
      const path = prefix + entry.path;
      const { layout, root, role } = place(path);
      if (role.is === 'ignored' && !role.sign && !entry.error) continue;
      if (
        role.is !== 'timestamps' &&
        !entry.error &&
        this.capture.isShadowed(layout, root)
      )
        continue;
      const reading = {
        entry,
        path,
        part: this.capture.part(layout, root),
        depth,
      };
      try {
        if (entry.error) throw entry.error;
        await this.read(reading, role, entry.open!);
      } catch (error) {
        if (error instanceof InputTooLargeError) throw error;
        this.noteBroken(reading, role, toInputError(error));
      }
    }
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
      this.addPodLog(reading, role.pod, tail);
    } else if (role.is === 'timestamps') {
      part.timestamps.push(...parseTimestamps(await smallText(open())));
    } else if (role.is === 'collectorErrors') {
      const message = collectorError(await smallText(open()));
      const state = message?.includes('forbidden') ? 'forbidden' : 'failed';
      if (message)
        part.gaps.push({
          kind: role.kind,
          state,
          detail: `${reading.path}: ${clip(message, 300)}`,
        });
    } else if (role.sign) {
      part.signs.add(role.sign);
    }
  }

  private async readContent(
    reading: Reading,
    role: ObjectsRole,
    bytes: Bytes,
  ): Promise<void> {
    const { entry, path, part, depth } = reading;
    const unpacked = await unpack(bytes, entry.diskPath);
    if ('entries' in unpacked) {
      if (depth === LIMITS.archiveDepth) {
        throw new InputError(
          `is an archive nested more than ${depth} deep, which is the limit`,
          'Unpack it first.',
        );
      }
      await this.readEach(unpacked.entries, path && `${path}/`, depth + 1);
      return;
    }

    const { head, all } = await peek(
      decode(this.counted(unpacked.content, entry.size)),
      HEAD,
    );
    const start = head.join('').slice(0, HEAD);
    const { format, skip } =
      role.kind && /^null\s*$/.test(start)
        ? { format: 'yaml', skip: 0 }
        : sniff(start);
    if (format === 'log') {
      if (role.kind) throw new InputError('is neither JSON nor YAML');
      await this.readLog(reading, all, start);
      return;
    }

    const objects = (reading.objects = new ObjectFile(
      path,
      role,
      part,
      this.capture.store,
    ));
    const splitter =
      format === 'json' ? new JsonSplitter(objects) : new YamlSplitter(objects);
    const sections = new PodLogSections(splitter, (pod, tail) =>
      this.addPodLog(reading, pod, tail),
    );
    const preamble = start.slice(0, skip);
    preamble.split('\n').forEach(line => objects.remark(line));
    splitter.skipLines(countLines(preamble));
    let left = skip;
    for await (const chunk of all) {
      sections.write(chunk.slice(left));
      left = Math.max(0, left - chunk.length);
    }
    sections.end();
    objects.end();
    if (!objects.hasObjects && !path)
      part.refusal ??= new InputError(
        `is ${format.toUpperCase()} without Kubernetes objects`,
      );
  }

  private async readLog(
    { entry, path, part }: Reading,
    chunks: AsyncIterable<string>,
    start: string,
  ): Promise<void> {
    if (this.capture.counts.logs >= LIMITS.logs) {
      throw new InputError(
        `comes after ${LIMITS.logs} other logs, which is the limit`,
        'Pass fewer logs.',
      );
    }
    const reader = new LogReader({ referenceTime: this.referenceTime(entry) });
    for await (const chunk of chunks) reader.write(chunk);
    const digest = reader.end();
    if (digest.recognised) {
      this.capture.counts.logs++;
      part.logs.push(digest);
      return;
    }
    if (/\.(?:json|ya?ml)$/i.test(path))
      throw (
        clientFailure(start) ?? new InputError('holds no Kubernetes objects')
      );
    part.refusal ??=
      clientFailure(start) ??
      new InputError(
        'holds no Kubernetes objects, and no log message that the checks know',
        `Pass the log of an API server, etcd, a controller or OLM, or the output of ${GET_OBJECTS}.`,
      );
  }

  private addPodLog(
    { entry, part }: Reading,
    pod: ObjectRef,
    tail: LogTail,
  ): void {
    if (this.capture.counts.podLogs >= LIMITS.podLogs) return;
    const digest = tail.digest(pod, this.referenceTime(entry));
    if (!digest.decisiveLines.length) return;
    this.capture.counts.podLogs++;
    part.logs.push(digest);
  }

  private referenceTime({ modifiedAt }: Entry): number {
    return this.now ?? (modifiedAt || Date.now());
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
    { problem, advice }: InputError,
  ): void {
    const { path, part, entry, objects } = reading;
    const name = clip(path, 500);
    part.refusal ??= new InputError(
      `holds nothing to judge: ${name} ${problem}`,
      advice,
    );
    // Other files may lie in a folder for reasons of their own.
    const isMeantForUs =
      part.layout !== 'loose' ||
      entry.error ||
      objects ||
      /\.(?:json|ya?ml|log|tar|t?gz|zip)$/i.test(path);
    if (!isMeantForUs) return;
    const namespace = role.is === 'objects' ? role.namespace : undefined;
    for (const kind of lostKinds(reading, role)) {
      part.gaps.push({
        kind,
        namespace,
        state: 'failed',
        detail: `${name} ${problem}`,
        stem: stemOf(path),
      });
    }
  }
}
