import { rules } from '@secretlint/secretlint-rule-preset-recommend';

type Rule = (typeof rules)[number];
type Range = readonly [start: number, end: number];

/**
 * These take more than the secret (a URL's host, an account's id), need a whole
 * key or file, or let a text switch masking off. `maskSecrets` does their part.
 */
const LEFT_OUT =
  /-(?:aws|gcp|basicauth|privatekey|database-connection-string|filter-comments)$/;

let found: Range[] = [];

// secretlint's own runner is asynchronous. These rules are not, and need only this of it.
const context = {
  createTranslator: () => () => undefined,
  report: ({ range }: { range: Range }) => found.push(range),
} as unknown as Parameters<Rule['create']>[0];

const scanners = rules
  .filter(rule => !LEFT_OUT.test(rule.meta.id))
  .map(rule => rule.create(context, {}));

type Source = Parameters<NonNullable<(typeof scanners)[number]['file']>>[0];

/** Where a text holds a token or webhook URL of a vendor that secretlint knows, from the left. */
export function vendorSecrets(content: string): Range[] {
  found = [];
  const source = { content, filePath: 'message.log' } as Source;
  for (const scanner of scanners) scanner.file?.(source);
  return found.sort((a, b) => a[0] - b[0]);
}
