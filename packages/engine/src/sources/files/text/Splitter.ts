import { InputError } from '../input/InputError';
import { formatBytes, LIMITS } from '../input/limits';

/** A part of a file that is small enough to parse, and need not be. */
export interface Piece {
  /** Its own `kind`, where that can be seen without parsing. */
  kind?: string;
  /** Later pieces may refer to it, whatever its kind. */
  mustParse?: boolean;
  length: number;
  parse(): unknown;
}

export interface DocumentSink {
  /** One of a list's items. `listKind` is set if the list has said it by now. */
  item(piece: Piece, listKind?: string): void;
  /** The end of a document: a whole object, or what surrounds a list's items. */
  document(piece: Piece): void;
  /** A line between documents, such as a prompt or an error message. */
  remark(line: string): void;
}

/** Cuts a text of any size into pieces as it streams past. */
export interface Splitter {
  write(chunk: string): void;
  /** Closes the open document. More may be written afterwards. */
  end(): void;
  /** Keeps line numbers right across text that went elsewhere. */
  skipLines(count: number): void;
}

export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1))
    count++;
  return count;
}

export function bounded(text: string, line: number): string {
  if (text.length <= LIMITS.objectBytes) return text;
  throw new InputError(
    `has an object or a line of more than ${formatBytes(LIMITS.objectBytes)}, which is the limit, from line ${line}`,
  );
}
