import type { DecodeStream } from 'encoding-sniffer';
import { readFileSync } from 'node:fs';

/** UTF-8, unless a byte-order mark, which has at most three bytes, says otherwise. */
const BY_MARK = { defaultEncoding: 'utf-8', maxBytes: 3 };
const library = () =>
  require('encoding-sniffer') as typeof import('encoding-sniffer');

/** For refusing it in plain words: it comes out with a zero beside each letter. */
export const UNMARKED_UTF16 = {
  pattern: /^\0?(?:[\t-~]\0){4}/,
  problem: 'is UTF-16 without a byte-order mark',
  advice: 'Save it as UTF-8.',
};

/** `name` begins the sentence of an error. */
export function toText(bytes: Buffer, name: string): string {
  const text = library().decodeBuffer(bytes, BY_MARK);
  const { pattern, problem, advice } = UNMARKED_UTF16;
  if (pattern.test(text)) throw new Error(`${name} ${problem}. ${advice}`);
  return text;
}

export function readText(file: string, name = file): string {
  return toText(readFileSync(file), name);
}

export function toTextStream(): DecodeStream {
  return new (library().DecodeStream)(BY_MARK);
}
