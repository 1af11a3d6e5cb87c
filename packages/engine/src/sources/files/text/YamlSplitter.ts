import { InputError, TruncatedError } from '../input/InputError';
import { CLIENT_ERROR } from './sniff';
import { bounded, DocumentSink, Splitter } from './Splitter';
import { ANCHOR_OR_ALIAS, YamlParser } from './YamlParser';

const SPACE = 32;
const SEPARATOR = /^(?:---|\.\.\.)(?:\s|$)/;
const DASH = /^-(?:\s|$)/;
const KEY = /^["']?([a-z][\w.-]*|<<)["']?\s*:(?:\s|$)/;
const ITEMS = /^["']?items["']?\s*:\s*(?:#.*)?$/;
const KIND = /^["']?kind["']?\s*:\s+["']?(\w+)/;
const FLOW = /^[{}\]]|^\[(?:\s|$|\{)/;

/** The lines of an item, or of a document without its items. */
interface Span {
  text: string;
  line: number;
  /** The column of its own keys. */
  indent: number;
  kind?: string;
}

/**
 * Splits YAML documents into their items by indentation alone, so that each
 * can be parsed, or passed over, by itself.
 */
export class YamlSplitter implements Splitter {
  private readonly parser = new YamlParser();
  private line = 0;
  private atLineStart = true;
  /** Where the current line goes; nowhere for a remark. */
  private target?: Span;
  private document?: Span;
  private keys = new Set<string>();
  private item?: Span;
  /** Set within a list's items; the column of their dashes once one was seen. */
  private dashes?: number | 'expected';
  /** A line that was taken for a prompt after a document. It was damage if that document goes on. */
  private strayLine?: number;

  constructor(private readonly sink: DocumentSink) {}

  write(chunk: string): void {
    let copied = 0;
    const copyUpTo = (end: number) => {
      if (this.target)
        this.target.text = bounded(
          this.target.text + chunk.slice(copied, end),
          this.target.line,
        );
      copied = end;
    };
    for (let start = 0; start < chunk.length;) {
      const end = chunk.indexOf('\n', start) + 1 || chunk.length;
      if (this.atLineStart) {
        this.line++;
        let indent = 0;
        while (chunk.charCodeAt(start + indent) === SPACE) indent++;
        const isBlank = start + indent + 1 >= end;
        if (!isBlank && indent <= (this.target?.indent ?? Infinity)) {
          copyUpTo(start);
          this.target = this.route(
            chunk.slice(start + indent, end).trimEnd(),
            indent,
          );
        }
      }
      this.atLineStart = chunk[end - 1] === '\n';
      start = end;
    }
    copyUpTo(chunk.length);
  }

  end(): void {
    const { document, keys } = this;
    if (!document) return;
    // kubectl sorts keys, so a list's kind comes after its items.
    if (
      keys.has('apiVersion') &&
      keys.has('items') &&
      !document.kind?.endsWith('List')
    ) {
      throw new TruncatedError(
        `is truncated: its YAML list breaks off at line ${this.line}, before “kind: List”`,
      );
    }
    // A Helm chart has no kind either, but it has a name.
    const isStump = document.kind
      ? keys.size === 2 && document.kind !== 'Config'
      : !keys.has('name') && !keys.has('metadata');
    if (keys.has('apiVersion') && isStump) {
      throw new TruncatedError(
        `is truncated: its YAML breaks off at line ${this.line}`,
      );
    }
    // Only now, since the last item of a cut list may lack anything.
    this.endItem();
    this.document = this.target = this.dashes = undefined;
    this.keys = new Set();
    const { text, line, kind } = document;
    this.sink.document({
      kind,
      length: text.length,
      parse: () => (text ? this.parser.parse(text, line) : []),
    });
  }

  skipLines(count: number): void {
    this.line += count;
  }

  /** Finds the span for a line that is not plainly inside the current one. */
  private route(text: string, indent: number): Span | undefined {
    if (!text || text.startsWith('#')) return this.target;
    const { item } = this;
    if (item && typeof this.dashes === 'number' && indent > this.dashes) {
      item.kind ??= KIND.exec(text)?.[1];
      return item;
    }
    if (
      this.dashes === 'expected' &&
      !DASH.test(text) &&
      indent > (this.document?.indent ?? 0)
    ) {
      throw new InputError(
        `is not valid YAML at line ${this.line} (“items” must be a list of lines that start with “-”)`,
      );
    }
    if (DASH.test(text) && (this.dashes !== undefined || !this.document))
      return this.startItem(text, indent);
    if (DASH.test(text) || FLOW.test(text))
      return (this.document ??= this.span(indent));

    const key = CLIENT_ERROR.test(text) ? undefined : KEY.exec(text)?.[1];
    if (key) return this.startKey(key, text, indent);
    // A document that was cut within its first word.
    if ('apiVersion'.startsWith(text))
      return this.startKey('apiVersion', text, indent);
    const isBorder = SEPARATOR.test(text) || text.startsWith('```');
    if (isBorder || !this.document || this.isComplete()) {
      if (isBorder) this.strayLine = undefined;
      else if (this.document) this.strayLine = this.line;
      this.end();
      this.sink.remark(text);
      return undefined;
    }
    // Damage within a document, which the parser will name.
    return this.target ?? this.document;
  }

  private isComplete(): boolean {
    return (
      this.keys.has('kind') || (this.keys.size === 0 && this.item !== undefined)
    );
  }

  private startKey(key: string, text: string, indent: number): Span {
    if (this.strayLine && key !== 'apiVersion' && key !== 'kind') {
      throw new InputError(
        `is not valid YAML at line ${this.strayLine} (stray text, perhaps a wrapped line)`,
      );
    }
    this.strayLine = undefined;
    // Outputs that were joined with no `---` between them.
    if ((key === 'apiVersion' || key === 'kind') && this.keys.has(key))
      this.end();
    this.endItem();
    const document = (this.document ??= this.span(indent));
    this.keys.add(key);
    document.kind ??= KIND.exec(text)?.[1];
    if (!ITEMS.test(text)) {
      this.dashes = undefined;
      return document;
    }
    this.dashes = 'expected';
    document.text += `${' '.repeat(indent)}items: []\n`;
    return this.span(Infinity);
  }

  private startItem(text: string, indent: number): Span {
    this.endItem();
    this.document ??= this.span(indent);
    this.dashes = indent;
    const content = text.slice(1).trimStart();
    this.item = this.span(indent + Math.max(2, text.length - content.length));
    this.item.kind = KIND.exec(content)?.[1];
    return this.item;
  }

  private endItem(): void {
    if (!this.item) return;
    const { text, line, kind } = this.item;
    this.item = undefined;
    const parse = () => (this.parser.parse(text, line) as unknown[])[0];
    const mustParse =
      kind !== undefined && kind !== 'Secret' && ANCHOR_OR_ALIAS.test(text);
    this.sink.item(
      { kind, mustParse, length: text.length, parse },
      this.document?.kind,
    );
  }

  private span(indent: number): Span {
    return { text: '', line: this.line, indent };
  }
}
