import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { LogReader } from '../log';
import { Bytes } from './archives/Entry';
import { Capture } from './capture/Capture';
import { ObjectFile } from './capture/ObjectFile';
import { Part } from './capture/Part';
import { GET_OBJECTS, InputError } from './InputError';
import { ObjectsRole } from './layouts/FileRole';
import { KIB, LIMITS } from './limits';
import { peek } from './peek';
import { decode } from './text/decode';
import { JsonSplitter } from './text/JsonSplitter';
import { LogTail } from './text/LogTail';
import { PodLogSections } from './text/PodLogSections';
import { clientFailure, sniff } from './text/sniff';
import { countLines } from './text/Splitter';
import { YamlSplitter } from './text/YamlSplitter';

const HEAD = 32 * KIB;

/** Reads one text into a capture, as objects or as a log. */
export class TextFile {
  /** Set once the text has shown itself to be objects. */
  objects?: ObjectFile;

  constructor(
    /** Empty when the text is the whole input. */
    private readonly path: string,
    private readonly part: Part,
    private readonly capture: Capture,
    /** Tells the year of logs that write none. */
    private readonly referenceTime: number,
  ) {}

  async read(bytes: Bytes, role: ObjectsRole): Promise<void> {
    const { head, all } = await peek(decode(bytes), HEAD);
    const start = head.join('').slice(0, HEAD);
    // Go's way to write an empty array.
    if (role.kind && start.trim() === 'null') {
      await this.readObjects(['[]\n'], 'json', '', role);
      return;
    }
    const { format, skip } = sniff(start);
    if (format !== 'log')
      await this.readObjects(all, format, start.slice(0, skip), role);
    else if (role.kind) throw new InputError('is neither JSON nor YAML');
    else await this.readLog(all, start);
  }

  addPodLog(pod: ObjectRef, tail: LogTail): void {
    if (this.capture.counts.podLogs >= LIMITS.podLogs) return;
    const digest = tail.digest(pod, this.referenceTime);
    if (!digest.decisiveLines.length) return;
    this.capture.counts.podLogs++;
    this.part.logs.push(digest);
  }

  private async readObjects(
    chunks: AsyncIterable<string> | string[],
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
    splitter.skipLines(countLines(preamble));
    let toSkip = preamble.length;
    for await (const chunk of chunks) {
      sections.write(chunk.slice(toSkip));
      toSkip = Math.max(0, toSkip - chunk.length);
    }
    sections.end();
    objects.end();
    if (!objects.hasObjects && !this.path) {
      this.part.refusal ??= new InputError(
        `is ${format.toUpperCase()} without Kubernetes objects`,
      );
    }
  }

  private async readLog(
    chunks: AsyncIterable<string>,
    start: string,
  ): Promise<void> {
    if (this.capture.counts.logs >= LIMITS.logs) {
      throw new InputError(
        `comes after ${LIMITS.logs} other logs, which is the limit`,
        'Pass fewer logs.',
      );
    }
    const reader = new LogReader({ referenceTime: this.referenceTime });
    for await (const chunk of chunks) reader.write(chunk);
    const digest = reader.end();
    if (digest.recognised) {
      this.capture.counts.logs++;
      this.part.logs.push(digest);
      return;
    }
    const failure = clientFailure(start);
    if (/\.(?:json|ya?ml)$/i.test(this.path))
      throw failure ?? new InputError('holds no Kubernetes objects');
    this.part.refusal ??=
      failure ??
      new InputError(
        'holds no Kubernetes objects, and no log message that the checks know',
        `Pass the log of an API server, etcd, a controller or OLM, or the output of ${GET_OBJECTS}.`,
      );
  }
}
