import type { Cluster, Context, User } from '@kubernetes/client-node';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { uniqueBy } from '../../../core/collections';
import { flag, isRecord, text } from '../../../core/shape';
import { toText } from '../../encoding';
import { messageOf } from '../connection/ReadError';
import { impersonationHeaders } from './impersonationHeaders';
import { parseKubeconfig } from './parseKubeconfig';

export interface KubeconfigUser extends User {
  /** The kubeconfig that defines it. */
  file: string;
  tokenFile?: string;
  impersonation: Record<string, string[]>;
}

export interface KubeconfigCluster extends Cluster {
  disableCompression?: boolean;
  /** What an exec plugin gets as `spec.cluster.config`. */
  execConfig?: unknown;
}

export interface Kubeconfig {
  /** The files that it came from, for messages. */
  source: string;
  currentContext?: string;
  contexts: Context[];
  clusters: KubeconfigCluster[];
  users: KubeconfigUser[];
}

const EXEC_EXTENSION = 'client.authentication.k8s.io/exec';

/** The body of a named entry as it is written, for the fields that the client library drops. */
function entry(list: unknown, name: string, body: string): unknown {
  return (Array.isArray(list) ? list : [])
    .filter(isRecord)
    .find(each => each.name === name)?.[body];
}

const record = (value: unknown) => (isRecord(value) ? value : {});

async function readDocument(file: string): Promise<Record<string, unknown>> {
  const bytes = await readFile(file).catch(error => {
    throw new Error(
      `Could not read the kubeconfig ${file}: ${messageOf(error)}`,
    );
  });
  const value = parseKubeconfig(toText(bytes, file), file) ?? {};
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
    const written = record(entry(document.users, user.name, 'user'));
    const tokenFile = text(written.tokenFile);
    const command = text(user.exec?.command);
    return {
      ...user,
      file: resolve(file),
      impersonation: impersonationHeaders(written),
      ...(tokenFile && { tokenFile: resolve(folder, tokenFile) }),
      ...(command?.includes('/') && {
        exec: { ...user.exec, command: resolve(folder, command) },
      }),
    };
  });
  const clusters = config.clusters.map(cluster => {
    const written = record(entry(document.clusters, cluster.name, 'cluster'));
    return {
      ...cluster,
      disableCompression: flag(written['disable-compression']),
      execConfig: entry(written.extensions, EXEC_EXTENSION, 'extension'),
    };
  });
  const { currentContext, contexts } = config;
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
