import { load } from 'js-yaml';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { saveTokens } from './saveTokens';

const dir = mkdtempSync(join(tmpdir(), 'cluster-health-tokens-'));
afterAll(() => rmSync(dir, { recursive: true, force: true }));

const user = (name, tokens) => `- name: ${name} # Mine
  user:
    auth-provider:
      config:
${Object.entries(tokens)
  .map(([key, token]) => `        ${key}: ${token}\n`)
  .join('')}`;
const kubeconfig = (ours, theirs = { 'refresh-token': 'other' }) =>
  `extra: 2026-03-01\nusers:\n${user('b', theirs)}${user('a', ours)}`;
const OLD = { 'id-token': 'old-id', 'refresh-token': 'old-refresh' };
const NEW = { 'id-token': 'new-id', 'refresh-token': 'new-$&' };

function saved(text, tokens) {
  const file = join(dir, 'config');
  writeFileSync(file, text);
  saveTokens(file, 'a', tokens);
  return readFileSync(file, 'utf8');
}

it.each([OLD, { 'refresh-token': 'old-refresh' }])(
  'changes nothing but the tokens %j',
  old => {
    expect(saved(kubeconfig(old), NEW)).toBe(kubeconfig(NEW));
  },
);

it.each([
  ['a token needs quotes', { ...NEW, 'refresh-token': '*a: b' }, undefined],
  ['another user has the same tokens', NEW, OLD],
])('keeps all data where %s', (_, tokens, theirs) => {
  const wanted = load(kubeconfig(OLD, theirs));
  wanted.extra = '2026-03-01';
  wanted.users[1].user['auth-provider'].config = tokens;
  expect(load(saved(kubeconfig(OLD, theirs), tokens))).toEqual(wanted);
});
