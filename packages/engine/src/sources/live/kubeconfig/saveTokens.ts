import * as fs from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { toText } from '../../encoding';
import { parseKubeconfig } from './parseKubeconfig';
import { Tokens } from './refreshTokens';

interface Written {
  users?: {
    name?: string;
    user?: { 'auth-provider'?: { config?: Partial<Tokens> } };
  }[];
}

/** Changes only the tokens' own text, so that comments stay. A first ID token goes above the refresh token. */
function replaceTokens(
  text: string,
  old: Partial<Tokens>,
  tokens: Tokens,
): string {
  const { 'id-token': id, 'refresh-token': refresh = '' } = old;
  const withId = id
    ? text.replace(id, () => tokens['id-token'])
    : text.replace(/^( +)refresh-token:.*/gm, (line, indent) =>
        line.includes(refresh)
          ? `${indent}id-token: ${tokens['id-token']}\n${line}`
          : line,
      );
  return withId.replace(refresh, () => tokens['refresh-token']);
}

function withTokens(file: string, user: string, tokens: Tokens): string {
  const { dump } = require('js-yaml') as typeof import('js-yaml');
  const text = toText(fs.readFileSync(file), file);
  const wanted = parseKubeconfig(text, file) as Written;
  const entry = wanted.users?.find(each => each?.name === user);
  const config = entry?.user?.['auth-provider']?.config;
  if (!config) throw new Error(`${user} has no auth-provider`);
  const edited = replaceTokens(text, config, tokens);
  Object.assign(config, tokens);
  try {
    if (isDeepStrictEqual(parseKubeconfig(edited, file), wanted)) return edited;
  } catch {
    // A token that needs quotes. The file is then written anew, as kubectl always does.
  }
  return dump(wanted, { lineWidth: -1 });
}

/**
 * Writes new tokens into a kubeconfig, as kubectl does: a provider may accept
 * each refresh token once, and the file's would then be worthless. Throws,
 * leaving the file as it was, if that is read-only or kubectl has it locked.
 */
export function saveTokens(path: string, user: string, tokens: Tokens): void {
  const file = fs.realpathSync(path);
  fs.accessSync(file, fs.constants.W_OK);
  const { mode, uid, gid } = fs.statSync(file);
  // kubectl's lock holds the new text, and replaces the file in one step.
  const lock = `${file}.lock`;
  fs.writeFileSync(lock, '', { flag: 'wx', mode: 0o600 });
  try {
    fs.writeFileSync(lock, withTokens(file, user, tokens), { flush: true });
    fs.chownSync(lock, uid, gid);
    fs.chmodSync(lock, mode);
    fs.renameSync(lock, file);
  } catch (error) {
    fs.rmSync(lock);
    throw error;
  }
}
