import { Printed, Row } from '../../core/Printed';
import { AGE, DATE } from './dating';

const AN_AGE = `${AGE}|<(?:invalid|unknown)>`;
const SEEN = String.raw`(?:${AN_AGE}|${DATE})(?: \(x\d+ over (?:${AN_AGE})\))?`;
const TRUTH = String.raw`True|False|Unknown`;
const FEW_WORDS = String.raw`(?:\S+(?: \S+){0,9}?)??`;

/** The columns that mean the same in every table. */
const USUAL: Record<string, string | undefined> = {
  AGE: SEEN,
  LAST_SEEN: SEEN,
  FIRST_SEEN: SEEN,
  SINCE: AN_AGE,
  RESTARTS: String.raw`\d+(?: \((?:${AN_AGE}) ago\))?`,
  READY: String.raw`\d+(?:/\d+)?|${TRUTH}|true|false`,
  AVAILABLE: String.raw`\d+|(?:${TRUTH})(?: \(\w+\))?`,
  PROGRESSING: TRUTH,
  DEGRADED: TRUTH,
  DESIRED: String.raw`\d+`,
  CURRENT: String.raw`\d+`,
  COUNT: String.raw`\d+`,
  'UP-TO-DATE': String.raw`\d+`,
};
/** These say nothing of whether a line is a row. */
const LOOSE: Record<string, string | undefined> = {
  MESSAGE: '.*?',
  DISPLAY: FEW_WORDS,
  'OS-IMAGE': FEW_WORDS,
};
const NAME = String.raw`[a-z0-9][\w.:/-]*`;
const NO_VALUE = /^(?:<none>|<unknown>|<unset>|<nil>)?$/;

export function toRow(
  headings: readonly string[],
  cells: readonly (string | undefined)[],
): Row {
  return Object.fromEntries(
    headings
      .map((heading, index) => [heading, cells[index]?.trim() ?? ''])
      .filter(([, cell]) => !NO_VALUE.test(cell)),
  );
}

/** Reads rows by what their cells look like, whatever became of the spaces between them. */
export class Layout {
  /** How many columns take only certain values. Few prove little about a line without its header. */
  readonly strictness: number = 0;
  private readonly pattern: RegExp;

  constructor(
    readonly headings: readonly string[],
    cells: Printed['cells'] = {},
    /** For rows without a header: those from this column on may be missing. */
    optionalFrom?: number,
  ) {
    let source = '';
    for (const [index, heading] of headings.entries()) {
      const own = Object.hasOwn(cells, heading) ? cells[heading] : undefined;
      // With several kinds in one command, each name has its kind before it.
      const kind = heading === 'NAME' ? String.raw`(?:[\w.-]+/)?` : '';
      const strict = own ? `${kind}(?:${own.source})` : USUAL[heading];
      const isName =
        optionalFrom !== undefined && /^NAME(SPACE)?$/.test(heading);
      const isLast =
        optionalFrom === undefined && index === headings.length - 1;
      const any = isLast ? '.*' : '\\S+';
      const cell = strict ?? LOOSE[heading] ?? (isName ? NAME : any);
      const isOptional =
        index >= (optionalFrom ?? Infinity) ||
        new RegExp(`^(?:${cell})$`).test('') ||
        (heading === 'NAMESPACE' && optionalFrom === undefined);
      if (strict && !isOptional) this.strictness++;
      source += `(?: (?<c${index}>${cell}))${isOptional ? '?' : ''}`;
    }
    this.pattern = new RegExp(`^${source}$`);
  }

  /** `line` has single spaces. */
  match(line: string): Row | undefined {
    const cells = this.pattern.exec(` ${line}`)?.groups;
    return cells && toRow(this.headings, Object.values(cells));
  }
}
