import { nextRecordStart } from './recordStart';

/** The most of one line that is held at a time. */
export const WINDOW = 64 * 1024;
/** Longer than any header, so that none is lost between two windows. */
const OVERLAP = 256;

function lastRecordStart(text: string): number {
  let last = -1;
  for (let at = 0; at >= 0; at = nextRecordStart(text, at + 1)) last = at;
  return last;
}

/**
 * Cuts a stream into numbered lines. A line longer than `WINDOW` comes in
 * pieces that end where a record begins, whatever the chunks were.
 */
export class LineSplitter {
  private pending = '';
  private line = 1;
  /** Inside a record that was too long, whose rest is dropped. */
  private skipping = false;

  constructor(private readonly onLine: (text: string, line: number) => void) {}

  write(chunk: string): void {
    let start = 0;
    let end = chunk.indexOf('\n');
    while (end >= 0) {
      this.pending += chunk.slice(start, end);
      this.endLine();
      start = end + 1;
      end = chunk.indexOf('\n', start);
    }
    this.pending += chunk.slice(start);
    this.shorten();
  }

  end(): void {
    this.endLine();
  }

  private endLine(): void {
    this.shorten();
    this.emit(this.pending);
    this.pending = '';
    this.skipping = false;
    this.line++;
  }

  private shorten(): void {
    while (this.pending.length > WINDOW) {
      const window = this.pending.slice(0, WINDOW);
      const cut = lastRecordStart(window);
      this.emit(cut > 0 ? window.slice(0, cut) : window);
      this.skipping = cut === 0;
      this.pending = this.pending.slice(cut || WINDOW - OVERLAP);
    }
  }

  private emit(piece: string): void {
    const start = this.skipping ? nextRecordStart(piece, 0) : 0;
    if (start >= 0) this.onLine(piece.slice(start), this.line);
  }
}
