import { InputError, TruncatedError } from '../input/InputError';
import { LIMITS } from '../input/limits';
import { JSON_START } from './sniff';
import { bounded, countLines, DocumentSink, Piece, Splitter } from './Splitter';

const [
  NEWLINE,
  QUOTE,
  BACKSLASH,
  OPEN_ARRAY,
  CLOSE_ARRAY,
  OPEN_OBJECT,
  CLOSE_OBJECT,
] = [...'\n"\\[]{}'].map(each => each.charCodeAt(0));
const KIND = /"kind"\s*:\s*"(\w+)"/y;
const TAIL = 64;
const ELISION = /[\s,]{0,200}(?:\.{3}|…)/y;
const ITEMS_KEY = /"[iI]tems"\s*:\s*$/;

/** The text of an item, or of a document without its items. */
class Span implements Piece {
  text = '';
  /** Its last few characters; slicing them off `text` would copy all of that. */
  tail = '';
  /** Where the strings of its top level start. */
  readonly strings: number[] = [];

  constructor(readonly line: number) {}

  add(text: string): void {
    this.text = bounded(this.text + text, this.line);
    this.tail = (this.tail + text.slice(-TAIL)).slice(-TAIL);
  }

  get kind(): string | undefined {
    for (const offset of this.strings) {
      KIND.lastIndex = offset;
      const match = KIND.exec(this.text);
      if (match) return match[1];
    }
    return undefined;
  }

  get length(): number {
    return this.text.length;
  }

  parse(): unknown {
    try {
      return JSON.parse(this.text);
    } catch (error) {
      // The parser's own message quotes the text, which may hold anything.
      const position = /at position (\d+)/.exec((error as Error).message)?.[1];
      const line =
        this.line + countLines(this.text.slice(0, Number(position ?? 0)));
      throw invalidAt(line);
    }
  }
}

function invalidAt(line: number): InputError {
  return new InputError(`is not valid JSON, at or after line ${line}`);
}

/**
 * Splits JSON documents, one after another, into their items. It only counts
 * brackets, and leaves the parsing of each item to `JSON.parse`.
 */
export class JsonSplitter implements Splitter {
  private line = 1;
  private depth = 0;
  private inString = false;
  private escaped = false;
  private inRemark = false;
  /** The depth within the array of items, while in it. */
  private itemsDepth = 0;
  private hadItems = false;
  private listKind?: string;
  private document = new Span(1);
  private item?: Span;

  constructor(private readonly sink: DocumentSink) {}

  write(chunk: string): void {
    for (let at = 0; at < chunk.length;) {
      at = this.depth ? this.scan(chunk, at) : this.betweenDocuments(chunk, at);
    }
  }

  end(): void {
    if (this.depth)
      throw new TruncatedError(
        `is truncated: its JSON breaks off at line ${this.line - 1}`,
      );
  }

  skipLines(count: number): void {
    this.line += count;
  }

  private betweenDocuments(chunk: string, from: number): number {
    const lineEnd = chunk.indexOf('\n', from);
    const rest = chunk.slice(from, lineEnd < 0 ? undefined : lineEnd);
    if (!this.inRemark) {
      const start = JSON_START.exec(rest);
      if (start) return this.openDocument(chunk, from + start[0].search(/\S/));
      // What is left of a document that lost an opening bracket.
      if (/^\s*(?:[,\]}]|"[^"]*"\s*:)/.test(rest)) throw invalidAt(this.line);
      this.sink.remark(rest);
    }
    this.inRemark = lineEnd < 0 && (this.inRemark || /\S/.test(rest));
    if (lineEnd < 0) return chunk.length;
    this.line++;
    return lineEnd + 1;
  }

  private openDocument(chunk: string, at: number): number {
    this.document = new Span(this.line);
    this.document.add(chunk[at]);
    this.depth = 1;
    this.itemsDepth = chunk[at] === '[' ? 1 : 0;
    this.hadItems = false;
    this.listKind = undefined;
    return at + 1;
  }

  /** Reads on to the next border of an item or a document, or to the chunk's end. */
  private scan(chunk: string, from: number): number {
    const span = this.item ?? (this.itemsDepth ? undefined : this.document);
    const base = this.item ? this.itemsDepth + 1 : this.itemsDepth || 1;
    ELISION.lastIndex = from;
    // With items left out, the rest would pass for the whole list.
    if (!span && !this.inString && ELISION.test(chunk))
      throw invalidAt(this.line);
    let at = this.inString ? this.skipString(chunk, from) : from;
    while (at < chunk.length) {
      const code = chunk.charCodeAt(at++);
      if (code === NEWLINE) {
        this.line++;
      } else if (code === QUOTE) {
        if (span && this.depth === base)
          span.strings.push(span.text.length + at - 1 - from);
        at = this.skipString(chunk, at);
      } else if (code === OPEN_OBJECT || code === OPEN_ARRAY) {
        if (++this.depth > LIMITS.nesting) {
          throw new InputError(
            `is nested more than ${LIMITS.nesting} deep, which is the limit, at line ${this.line}`,
          );
        }
        if (!this.item && this.depth === base + 1) {
          span?.add(chunk.slice(from, at - 1));
          this.open(chunk[at - 1]);
          return at;
        }
      } else if (
        (code === CLOSE_OBJECT || code === CLOSE_ARRAY) &&
        --this.depth < base
      ) {
        (span ?? this.document).add(chunk.slice(span ? from : at - 1, at));
        this.close();
        return at;
      }
    }
    span?.add(chunk.slice(from));
    return at;
  }

  private skipString(chunk: string, from: number): number {
    let at = from + Number(this.escaped);
    this.inString = true;
    while (at < chunk.length) {
      const code = chunk.charCodeAt(at++);
      if (code === BACKSLASH) at++;
      else if (code === NEWLINE)
        throw new TruncatedError(
          `is truncated or was wrapped: a JSON string breaks off at line ${this.line}`,
        );
      else if (code === QUOTE) {
        this.inString = false;
        break;
      }
    }
    this.escaped = at > chunk.length;
    return Math.min(at, chunk.length);
  }

  private open(bracket: string): void {
    if (this.itemsDepth) {
      this.item = new Span(this.line);
      this.item.add(bracket);
      return;
    }
    if (
      bracket === '[' &&
      !this.hadItems &&
      ITEMS_KEY.test(this.document.tail)
    ) {
      this.hadItems = true;
      this.itemsDepth = this.depth;
      this.listKind = this.document.kind;
    }
    this.document.add(bracket);
  }

  private close(): void {
    if (this.item) {
      this.sink.item(this.item, this.listKind);
      this.item = undefined;
      return;
    }
    this.itemsDepth = 0;
    if (!this.depth) this.sink.document(this.document);
  }
}
