import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { clip } from '../../util/prose';
import { LogReader } from '../log';
import { Bytes } from './archives/Entry';
import { Capture } from './capture/Capture';
import { ObjectFile } from './capture/ObjectFile';
import { Part } from './capture/Part';
import {
  excerpt,
  GET_OBJECTS,
  InputError,
  OutputForPeopleError,
} from './InputError';
import { ObjectsRole } from './layouts/FileRole';
import { KIB, LIMITS } from './limits';
import { peek } from './peek';
import { decode } from './text/decode';
import { JsonSplitter } from './text/JsonSplitter';
import { LogTail } from './text/LogTail';
import { PodLogSections } from './text/PodLogSections';
import { SessionPart, sessionParts } from './text/sessionParts';
import { clientErrorsIn, sniff } from './text/sniff';
import { countLines } from './text/Splitter';
import { YamlSplitter } from './text/YamlSplitter';

const HEAD = 32 * KIB;
const MOST_NOTES = 100;

/** Reads one text into a capture, as objects, as a log, or as a paste of both. */
export class TextFile {
  /** Set once the text has shown itself to be objects. */
  objects?: ObjectFile;
  private log?: LogReader;
  private logLines = 0;
  private readonly clientErrors: string[] = [];
  private sourceError?: unknown;

  constructor(
    /** Empty when the text is the whole input. */
    private readonly path: string,
    private readonly part: Part,
    private readonly capture: Capture,
    /** Tells the year of logs that write none. */
    private readonly referenceTime: number,
  ) {}

  async read(bytes: Bytes, role: ObjectsRole): Promise<void> {
    if (role.kind) {
      await this.readPart({ offset: 0, chunks: decode(bytes) }, role);
      return;
    }
    const errors: InputError[] = [];
    for await (const part of sessionParts(this.guarded(bytes))) {
      try {
        await this.readPart(part, role);
      } catch (error) {
        if (error === this.sourceError || !(error instanceof InputError))
          throw error;
        if (errors.length < MOST_NOTES) errors.push(error);
        // Objects that someone shortened should not cost the log pasted before them.
        if (!this.log && !(error instanceof OutputForPeopleError)) throw error;
      }
    }
    this.conclude(errors);
  }

  addPodLog(pod: ObjectRef, tail: LogTail): void {
    if (this.capture.counts.podLogs >= LIMITS.podLogs) return;
    const digest = tail.digest(pod, this.referenceTime);
    if (!digest.decisiveLines.length) return;
    this.capture.counts.podLogs++;
    this.part.logs.push(digest);
  }

  /** Tells a failure of the stream, which ends everything, from one of a part of the text. */
  private async *guarded(bytes: Bytes): AsyncGenerator<string> {
    try {
      yield* decode(bytes);
    } catch (error) {
      this.sourceError = error;
      throw error;
    }
  }

  private async readPart(
    { offset, chunks }: SessionPart,
    role: ObjectsRole,
  ): Promise<void> {
    const { head, all } = await peek(chunks, HEAD);
    const start = head.join('').slice(0, HEAD);
    // Go's way to write an empty array.
    if (role.kind && start.trim() === 'null') {
      await this.readObjects(['[]\n'], offset, 'json', '', role);
      return;
    }
    // Blank lines before the first prompt.
    if (!role.kind && !start.trim()) return;
    const { format, skip } = sniff(start);
    if (format !== 'log')
      await this.readObjects(all, offset, format, start.slice(0, skip), role);
    else if (role.kind) throw new InputError('is neither JSON nor YAML');
    else await this.readLog(all, offset, start);
  }

  private async readObjects(
    chunks: AsyncIterable<string> | string[],
    offset: number,
    format: 'json' | 'yaml',
    preamble: string,
    role: ObjectsRole,
  ): Promise<void> {
    const objects = new ObjectFile(
      this.path,
      role,
      this.part,
      this.capture.store,
    );
    this.objects = objects;
    const splitter =
      format === 'json' ? new JsonSplitter(objects) : new YamlSplitter(objects);
    const sections = new PodLogSections(splitter, (pod, tail) =>
      this.addPodLog(pod, tail),
    );
    for (const line of preamble.split('\n')) objects.remark(line);
    splitter.skipLines(offset + countLines(preamble));
    let toSkip = preamble.length;
    for await (const chunk of chunks) {
      sections.write(chunk.slice(toSkip));
      toSkip = Math.max(0, toSkip - chunk.length);
    }
    sections.end();
    objects.end(format === 'yaml');
    if (!objects.hasObjects && !this.path) {
      this.part.refusal ??= new InputError(
        `is ${format.toUpperCase()} without Kubernetes objects`,
      );
    }
  }

  /** All parts that are not objects go to one reader, at their own line numbers. */
  private async readLog(
    chunks: AsyncIterable<string>,
    offset: number,
    start: string,
  ): Promise<void> {
    if (this.capture.counts.logs >= LIMITS.logs) {
      throw new InputError(
        `comes after ${LIMITS.logs} other logs, which is the limit`,
        'Pass fewer logs.',
      );
    }
    if (this.clientErrors.length < MOST_NOTES)
      this.clientErrors.push(...clientErrorsIn(start));
    this.log ??= new LogReader({ referenceTime: this.referenceTime });
    this.log.write('\n'.repeat(offset - this.logLines));
    this.logLines = offset;
    for await (const chunk of chunks) {
      this.log.write(chunk);
      this.logLines += countLines(chunk);
    }
  }

  private conclude(errors: readonly InputError[]): void {
    const { path, part, objects } = this;
    const digest = this.log?.end();
    const damage = errors.find(each => !(each instanceof OutputForPeopleError));
    if (digest?.recognised) {
      this.capture.counts.logs++;
      part.logs.push(digest);
      if (digest.observations.length) part.eventfulLogs.push(clip(path, 500));
    } else if (damage) {
      throw damage;
    } else if (!objects) {
      const refusal = errors[0] ?? this.withoutContent();
      if (!errors.length && (!this.log || /\.(?:json|ya?ml)$/i.test(path)))
        throw refusal;
      part.refusal ??= refusal;
    }
    for (const line of this.clientErrors) objects?.remark(line);
    for (const { problem } of errors) {
      const detail = `${clip(path, 500) || 'Part of the input'} ${problem}`;
      part.gaps.push({ state: 'failed', detail });
    }
  }

  private withoutContent(): InputError {
    const [line] = this.clientErrors;
    if (!this.log) return new InputError('is empty');
    if (line) {
      return new InputError(
        `holds a message from kubectl and no objects: “${excerpt(line)}”`,
      );
    }
    return new InputError(
      'holds no Kubernetes objects, and no log message that the checks know',
      `Pass the log of an API server, etcd, a controller or OLM, or the output of ${GET_OBJECTS}.`,
    );
  }
}
