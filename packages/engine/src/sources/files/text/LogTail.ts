import { LogDigest } from '../../../core/LogDigest';
import { LogReader } from '../../log';
import { LIMITS } from '../input/limits';

/** The last lines of a pod's log. */
export class LogTail {
  private text = '';

  constructor(private isCut = false) {}

  write(chunk: string): void {
    this.isCut ||= this.text.length + chunk.length > LIMITS.podLogTailBytes + 1;
    this.text = (this.text + chunk).slice(-LIMITS.podLogTailBytes - 1);
  }

  digest(reader: LogReader): LogDigest {
    reader.write(
      this.isCut ? this.text.slice(this.text.indexOf('\n') + 1) : this.text,
    );
    // The clone lets go of the text that the lines were sliced from.
    const digest = structuredClone(reader.end());
    // Line numbers within a tail would mislead.
    if (this.isCut)
      digest.decisiveLines = digest.decisiveLines.map(line => ({
        ...line,
        log: {},
      }));
    return digest;
  }
}
