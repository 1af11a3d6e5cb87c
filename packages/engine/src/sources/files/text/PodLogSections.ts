import { ObjectRef, ref } from '../../../core/refs';
import { Pod } from '../../../model/kinds/workloads';
import { TruncatedError } from '../input/InputError';
import { LogTail } from './LogTail';
import { countLines, Splitter } from './Splitter';

export const POD_LOG_START = '==== START logs for ';
export const POD_LOG_END = '==== END logs for ';
const POD = /([\w.-]{1,253})\/([\w.-]{1,253}) ====/;

function findStart(chunk: string): number {
  if (chunk.startsWith(POD_LOG_START)) return 0;
  const at = chunk.indexOf(`\n${POD_LOG_START}`);
  return at < 0 ? -1 : at + 1;
}

/** Takes out the pod logs that `kubectl cluster-info dump` puts between its lists. */
export class PodLogSections {
  private section?: { pod: ObjectRef; tail: LogTail };

  constructor(
    private readonly objects: Splitter,
    private readonly onLog: (pod: ObjectRef, tail: LogTail) => void,
  ) {}

  write(chunk: string): void {
    for (let rest = chunk; rest;) {
      // A log need not end in a newline, so its end mark can stand anywhere.
      const mark = this.section ? rest.indexOf(POD_LOG_END) : findStart(rest);
      const before = mark < 0 ? rest : rest.slice(0, mark);
      if (this.section) {
        this.section.tail.write(before);
        this.objects.skipLines(countLines(before));
      } else {
        this.objects.write(before);
      }
      if (mark < 0) return;
      const lineEnd = rest.indexOf('\n', mark) + 1 || rest.length;
      this.toggle(rest.slice(mark, lineEnd));
      rest = rest.slice(lineEnd);
    }
  }

  end(): void {
    if (this.section)
      throw new TruncatedError(
        'is truncated: it breaks off within a pod’s log',
        'Run `kubectl cluster-info dump` again.',
      );
    this.objects.end();
  }

  private toggle(markLine: string): void {
    if (this.section) {
      this.onLog(this.section.pod, this.section.tail);
      this.section = undefined;
    } else {
      this.objects.end();
      const [, namespace, name = ''] = POD.exec(markLine) ?? [];
      this.section = { pod: ref(Pod, name, namespace), tail: new LogTail() };
    }
    this.objects.skipLines(1);
  }
}
