import type { Document } from 'yaml';

/** `file` is for messages. */
export function parseKubeconfig(bytes: Buffer, file: string): Document {
  // PowerShell's redirection writes UTF-16.
  const content = new TextDecoder(
    bytes[0] === 0xff ? 'utf-16le' : 'utf-8',
  ).decode(bytes);
  const { parseDocument } = require('yaml') as typeof import('yaml');
  const document = parseDocument(content, {
    uniqueKeys: false,
    merge: true,
    logLevel: 'error',
  });
  if (document.errors.length) {
    // The parser's message quotes the line, which may hold a token.
    throw new Error(
      `The kubeconfig ${file} is not valid YAML: see line ${document.errors[0].linePos?.[0].line ?? 1}.`,
    );
  }
  return document;
}
