import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { clip } from '../../core/prose';
import { LogReader } from '../log';
import { Bytes } from './archives/Entry';
import { noteApiError } from './capture/apiErrors';
import { PasteReader, sightingsIn } from '../paste';
import { Capture } from './capture/Capture';
import { InputFile } from './capture/InputFile';
import { ObjectFile } from './capture/ObjectFile';
import {
  excerpt,
  GET_OBJECTS,
  InputError,
  OutputForPeopleError,
  TruncatedError,
  UnreadTextError,
} from './input/InputError';
import { KIB, LIMITS } from './input/limits';
import { peek } from './input/peek';
import { NAMED_AS_OBJECTS, ObjectsRole } from './layouts/FileRole';
import { CommandOutput, commandOutputs } from './text/commandOutputs';
import { decode } from './text/decode';
import { JsonSplitter } from './text/JsonSplitter';
import { LogTail } from './text/LogTail';
import { PodLogSections } from './text/PodLogSections';
import { clientErrorsIn, sniff } from './text/sniff';
import { countLines } from './text/Splitter';
import { YamlSplitter } from './text/YamlSplitter';
import { withoutPrinted } from './text/withoutPrinted';

const HEAD = 32 * KIB;
const SPACE = 32;
const MOST_NOTES = 100;

/** Reads one text into a capture, as objects, as a log, or as a paste of both. */
export class TextFile {
  /** Set once the text has shown itself to be objects. */
  objects?: ObjectFile;
  private log?: LogReader;
  /** A dump's collector writes tables beside its objects. Whoever pastes one wants it judged. */
  private readonly paste?: PasteReader;
  private logLines = 0;
  private hasUnreadPodLogs = false;
  private readonly clientErrors: string[] = [];
  private sourceError?: unknown;
  /** Known only for a dump's file, whose collector ends every line. */
  private endsInMidLine = false;

  constructor(
    private readonly file: InputFile,
    private readonly capture: Capture,
  ) {
    if (file.folder.layout === 'loose')
      this.paste = new PasteReader(capture.registry);
  }

  async read(role: ObjectsRole): Promise<void> {
    const bytes = this.file.open();
    if (role.kind) {
      await this.readOutput(
        { offset: 0, chunks: decode(this.toLastByte(bytes)) },
        role,
      );
      return;
    }
    const errors: InputError[] = [];
    for await (const output of commandOutputs(this.guarded(bytes))) {
      try {
        await this.readOutput(output, role);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        if (errors.length < MOST_NOTES) errors.push(error);
        // Objects that someone shortened should not cost the rest of a paste.
        const costsOnlyItself =
          error instanceof OutputForPeopleError ||
          error instanceof TruncatedError;
        if (!this.log && !costsOnlyItself) throw this.sourceError ?? error;
      }
    }
    if (this.sourceError) {
      this.keepLog();
      this.keepPaste();
      throw this.sourceError;
    }
    this.conclude(errors);
  }

  addPodLog(pod: ObjectRef, tail: LogTail): void {
    if (this.hasUnreadPodLogs) return;
    const digest = tail.digest(this.logReader(pod));
    if (!digest.decisiveLines.length) return;
    if (this.capture.counts.podLogs >= LIMITS.podLogs) {
      this.hasUnreadPodLogs = true;
      // No advice: a pod's log is only evidence, so no fault is lost with it.
      this.file.folder.gaps.push({
        state: 'failed',
        detail: `${clip(this.file.path, 500) || 'The input'} holds a pod's log that comes after ${LIMITS.podLogs} others, which is the limit`,
      });
      return;
    }
    this.capture.counts.podLogs++;
    this.file.folder.podLogs.push(digest);
  }

  private logReader(pod?: ObjectRef): LogReader {
    // It tells the year of logs that write none.
    const referenceTime =
      this.capture.now ?? (this.file.modifiedAt || Date.now());
    return new LogReader(this.capture.registry, { pod, referenceTime });
  }

  private async *toLastByte(bytes: Bytes): Bytes {
    for await (const chunk of bytes) {
      if (chunk.length) this.endsInMidLine = chunk[chunk.length - 1] > SPACE;
      yield chunk;
    }
  }

  /** Ends the text where the stream fails, so that what came before is still read. */
  private async *guarded(bytes: Bytes): AsyncGenerator<string> {
    try {
      yield* decode(bytes);
    } catch (error) {
      this.sourceError = error;
    }
  }

  private async readOutput(
    { offset, chunks }: CommandOutput,
    role: ObjectsRole,
  ): Promise<void> {
    const { head, all } = await peek(chunks, HEAD);
    const start = head.join('').slice(0, HEAD);
    // Blank lines before the first prompt.
    if (!role.kind && !start.trim()) return;
    // Go's way to write an empty array.
    if (role.kind && start.trim() === 'null') {
      await this.readObjects(['[]\n'], offset, 'json', '', role);
      return;
    }
    const { format, skip } = sniff(start);
    if (format === 'json' || format === 'yaml') {
      const earlier = this.objects;
      try {
        await this.readObjects(all, offset, format, start.slice(0, skip), role);
      } catch (error) {
        if (
          error instanceof TruncatedError &&
          this.readPiece(start, offset, earlier)
        )
          return;
        throw error;
      }
      if (!this.readPiece(start, offset, earlier))
        this.paste?.read(this.objects?.remarks.join('\n') ?? '', offset);
    } else if (role.kind) {
      throw new InputError('is neither JSON nor YAML');
    } else {
      const size = this.paste?.size;
      if (format === 'log' || this.paste)
        await this.readLog(all, offset, start);
      if (format === 'printed' && this.paste?.size === size)
        throw new OutputForPeopleError();
    }
  }

  /** For a short output that gave no object: returns whether it is one with its head cut off, or lines left out. */
  private readPiece(
    text: string,
    offset: number,
    earlier?: ObjectFile,
  ): boolean {
    const { paste, objects } = this;
    if (
      !paste ||
      objects?.hasObjects ||
      text.length >= HEAD ||
      /^\W*items\b/m.test(text)
    )
      return false;
    const { size } = paste;
    paste.read(text, offset);
    if (paste.size > size) this.objects = earlier;
    return paste.size > size;
  }

  private async readObjects(
    chunks: AsyncIterable<string> | string[],
    offset: number,
    format: 'json' | 'yaml',
    preamble: string,
    role: ObjectsRole,
  ): Promise<void> {
    const { path, folder } = this.file;
    const objects = new ObjectFile(path, folder, role, this.capture);
    this.objects = objects;
    const splitter =
      format === 'json' ? new JsonSplitter(objects) : new YamlSplitter(objects);
    const sections = new PodLogSections(splitter, (pod, tail) =>
      this.addPodLog(pod, tail),
    );
    for (const line of preamble.split('\n')) objects.remark(line);
    splitter.skipLines(offset + countLines(preamble));
    let toSkip = preamble.length;
    try {
      for await (const chunk of chunks) {
        sections.write(chunk.slice(toSkip));
        toSkip = Math.max(0, toSkip - chunk.length);
      }
      sections.end();
      if (this.sourceError) return;
    } catch (error) {
      if (error instanceof TruncatedError) objects.breakOff();
      throw error;
    }
    if (format === 'yaml' && this.endsInMidLine)
      throw new TruncatedError('is truncated: it ends in the middle of a line');
    objects.end(format === 'yaml');
    if (!objects.hasObjects && !path) {
      folder.refusal ??= new InputError(
        `is ${format.toUpperCase()} without Kubernetes objects`,
      );
    }
  }

  /** All outputs that are not objects go to one reader, at their own line numbers. */
  private async readLog(
    chunks: AsyncIterable<string>,
    offset: number,
    start: string,
  ): Promise<void> {
    if (this.capture.counts.logs >= LIMITS.logs) {
      throw new UnreadTextError(
        `comes after ${LIMITS.logs} other logs, which is the limit`,
        'Pass fewer logs.',
      );
    }
    if (this.clientErrors.length < MOST_NOTES)
      this.clientErrors.push(...clientErrorsIn(start));
    this.log ??= this.logReader();
    this.log.write('\n'.repeat(offset - this.logLines));
    this.logLines = offset;
    const { paste } = this;
    const rest = paste
      ? withoutPrinted(chunks, paste, () => this.logLines)
      : chunks;
    for await (const chunk of rest) {
      this.log.write(chunk);
      this.logLines += countLines(chunk);
    }
  }

  /** Returns whether there is a log to judge: one that the checks understand, or the input itself with errors in it. */
  private keepLog(): boolean {
    const digest = this.log?.end();
    const hasErrors =
      digest?.observations.length &&
      (this.paste?.size || !this.clientErrors.length);
    if (!digest || !(digest.recognised || hasErrors)) return false;
    this.capture.counts.logs++;
    this.file.folder.logs.push({ path: clip(this.file.path, 500), digest });
    return digest.recognised || !this.file.path;
  }

  /** Returns whether the text holds a table or a description. */
  private keepPaste(): boolean {
    const { paste, file } = this;
    if (!paste?.size) return false;
    file.folder.pastes.push(paste);
    file.folder.savedAt = Math.max(
      file.folder.savedAt ?? 0,
      file.modifiedAt ?? Date.now(),
    );
    for (const { printer, fields } of sightingsIn([paste]))
      if (printer.kind && fields) file.folder.clocks.note(printer.kind, fields);
    return true;
  }

  private conclude(errors: readonly InputError[]): void {
    const { objects } = this;
    const { path, folder } = this.file;
    const isRecognised = this.keepLog();
    const isPasted = this.keepPaste();
    const damage = errors.find(each => !(each instanceof OutputForPeopleError));
    if (damage && !isRecognised && !isPasted) throw damage;
    if (!isRecognised && !objects && !isPasted) {
      const refusal = errors[0] ?? this.withoutContent();
      if (!errors.length && (!this.log || NAMED_AS_OBJECTS.test(path)))
        throw refusal;
      folder.refusal ??= refusal;
    }
    if (objects || !isRecognised)
      for (const line of this.clientErrors)
        noteApiError(folder, line, this.capture.registry);
    for (const error of errors) {
      const isHarmless =
        error instanceof OutputForPeopleError &&
        path &&
        !NAMED_AS_OBJECTS.test(path);
      folder.gaps.push({
        state: 'failed',
        detail: `${clip(path, 500) || 'Part of the input'} ${error.problem}`,
        advice: isHarmless ? undefined : error.advice,
      });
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
