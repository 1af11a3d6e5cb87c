import * as fs from 'node:fs';
import { fields, listOf, text } from '../../../core/shape';
import { parseKubeconfig } from './parseKubeconfig';
import { Tokens } from './refreshTokens';

const userNames = fields({ users: listOf(fields({ name: text })) });

function withTokens(file: string, user: string, tokens: Tokens): string {
  const document = parseKubeconfig(fs.readFileSync(file), file);
  const { users } = userNames(document.toJS());
  const index = users.findIndex(each => each.name === user);
  const config = ['users', index, 'user', 'auth-provider', 'config'];
  if (!document.hasIn(config)) throw new Error(`${user} has no auth-provider`);
  for (const [name, token] of Object.entries(tokens))
    document.setIn([...config, name], token);
  // kubectl takes a file that begins with a brace for JSON.
  return document.toString().startsWith('{')
    ? JSON.stringify(document.toJS(), undefined, 2)
    : document.toString({ lineWidth: 0 });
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
