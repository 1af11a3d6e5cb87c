import { Row } from '../../core/Printed';
import { Layout, toRow } from './Layout';
import { Line } from './Line';
import { Printer, Printers } from './Printers';

const HEADER = /^[A-Z][A-Z\d ()%/_.-]{5,600}$/;
/** Describe does not write its headings in capitals. */
const OF_EVENTS = /^(?:Type Reason Age|FirstSeen LastSeen Count) From /;
const GAP = /\s{2,}|\t/;
const MOST_COLUMNS = 30;

function headingsOf(
  { text, flat }: Line,
  phrases: readonly string[],
): string[] {
  const capitals = text.trim().toUpperCase();
  const joined = phrases.reduce(
    (header, phrase) => header.replace(phrase.replaceAll('_', ' '), phrase),
    capitals,
  );
  return joined
    .split(GAP.test(text.trim()) && !OF_EVENTS.test(flat) ? GAP : /\s+/)
    .map(each =>
      each.replaceAll(' ', '_').replace(/^(LAST|FIRST)SEEN$/, '$1_SEEN'),
    );
}

/** A header, and the way to read the rows under it. */
export class Table {
  private readonly layout: Layout;
  /** Where each column begins, if the header kept its spaces. */
  private readonly starts?: number[];

  /** `asked` is the kind that the command names. */
  static under(
    line: Line,
    printers: Printers,
    asked?: Printer,
  ): Table | undefined {
    if (!HEADER.test(line.flat) && !OF_EVENTS.test(line.flat)) return undefined;
    const headings = headingsOf(line, printers.phrases);
    if (headings.length < 2 || headings.length > MOST_COLUMNS) return undefined;
    const fitting = printers.withHeader(headings);
    if (!fitting.length && !headings.includes('NAME')) return undefined;
    // A kind whose columns nobody named may share its header with another.
    const isAsked =
      asked &&
      (fitting.includes(asked) ||
        !fitting.length ||
        (!asked.columns && headings.length < 5));
    return new Table(
      line,
      headings,
      (isAsked ? asked : fitting[0]) ?? { name: 'Object' },
    );
  }

  private constructor(
    { text }: Line,
    readonly headings: readonly string[],
    readonly printer: Printer,
  ) {
    this.layout = new Layout(headings, printer.cells);
    const starts = [...text.matchAll(/(?<=^ ?| {2})\S/g)].map(
      each => each.index,
    );
    if (starts.length === headings.length && !text.includes('\t'))
      this.starts = starts;
  }

  row(line: Line): Row | undefined {
    const cells = line.text.trim().split(GAP);
    const row =
      this.aligned(line.text) ??
      (cells.length === this.headings.length && !/ /.test(cells[0])
        ? toRow(this.headings, cells)
        : this.layout.match(line.flat));
    return row && (row.NAME || row.ID || !this.headings.includes('NAME'))
      ? row
      : undefined;
  }

  private aligned(text: string): Row | undefined {
    const { starts } = this;
    if (!starts || text.slice(0, starts[0]).trim()) return undefined;
    const cells = starts.map((start, index) =>
      text.slice(start, starts[index + 1]),
    );
    const filled = cells.filter(cell => cell.trim());
    const isAligned =
      filled.length > 1 &&
      filled.every(cell => cell[0] !== ' ') &&
      cells.every((cell, index) => !cells[index + 1] || cell.endsWith('  '));
    return isAligned ? toRow(this.headings, cells) : undefined;
  }
}
