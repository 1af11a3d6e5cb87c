import type { Cluster, Context, User } from '@kubernetes/client-node';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { fields, isRecord, listOf, text } from '../../../state/shapes/shape';
import { uniqueBy } from '../../../util/collections';
import { messageOf } from '../connection/ReadError';

export interface KubeconfigUser extends User {
  tokenFile?: string;
}

export interface Kubeconfig {
  /** The files that it came from, for messages. */
  source: string;
  currentContext?: string;
  contexts: Context[];
  clusters: Cluster[];
  users: KubeconfigUser[];
}

// The client library does not know kubectl's `tokenFile`.
const tokenFiles = listOf(
  fields({ name: text, user: fields({ tokenFile: text }) }),
);

async function readDocument(file: string): Promise<Record<string, unknown>> {
  const bytes = await readFile(file).catch(error => {
    throw new Error(
      `Could not read the kubeconfig ${file}: ${messageOf(error)}`,
    );
  });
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
  const value: unknown = document.toJS() ?? {};
  if (!isRecord(value))
    throw new Error(
      `${file} is not a kubeconfig: it has no clusters, users or contexts.`,
    );
  return value;
}

async function loadFile(file: string): Promise<Kubeconfig> {
  const document = await readDocument(file);
  const { KubeConfig } =
    require('@kubernetes/client-node') as typeof import('@kubernetes/client-node');
  const config = new KubeConfig();
  const folder = dirname(resolve(file));
  config.loadFromString(JSON.stringify(document), { onInvalidEntry: 'filter' });
  config.makePathsAbsolute(folder);
  const users = config.users.map(user => {
    const tokenFile = tokenFiles(document.users).find(
      each => each.name === user.name,
    )?.user.tokenFile;
    const command = text(user.exec?.command);
    return {
      ...user,
      ...(tokenFile && { tokenFile: resolve(folder, tokenFile) }),
      ...(command?.includes('/') && {
        exec: { ...user.exec, command: resolve(folder, command) },
      }),
    };
  });
  const { currentContext, contexts, clusters } = config;
  return { source: file, currentContext, contexts, clusters, users };
}

function defaultFiles(): string[] {
  const listed = process.env.KUBECONFIG?.split(delimiter).filter(Boolean) ?? [];
  const candidates = listed.length
    ? listed
    : [join(homedir(), '.kube', 'config')];
  const files = candidates.filter(each => existsSync(each));
  if (!files.length) {
    throw new Error(
      `There is no kubeconfig at ${candidates.join(' or ')}. Name one, or set KUBECONFIG.`,
    );
  }
  return files;
}

/** Reads `file`, or else what kubectl would read. Of several files, the first to define a name wins. */
export async function loadKubeconfig(file?: string): Promise<Kubeconfig> {
  const parts = await Promise.all(
    (file ? [file] : defaultFiles()).map(loadFile),
  );
  const merge = <T extends { name: string }>(pick: (part: Kubeconfig) => T[]) =>
    uniqueBy(parts.flatMap(pick), each => each.name);
  return {
    source: parts.map(each => each.source).join(delimiter),
    currentContext: parts.find(each => each.currentContext)?.currentContext,
    contexts: merge(each => each.contexts),
    clusters: merge(each => each.clusters),
    users: merge(each => each.users),
  };
}
