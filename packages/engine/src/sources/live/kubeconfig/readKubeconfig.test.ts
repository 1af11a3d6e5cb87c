import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { readKubeconfig, readKubeconfigContext } from './readKubeconfig';

const dir = mkdtempSync(join(tmpdir(), 'kubeconfig-'));

function write(name: string, content: string | Buffer) {
  writeFileSync(join(dir, name), content, { mode: 0o700 });
  return join(dir, name);
}

function config(name: string, user = '{token: first-token}') {
  return `current-context: ${name}
clusters:
  - {name: ${name}, cluster: {server: "https://${name}.example.com", certificate-authority: ca.crt}}
users:
  - {name: me, user: ${user}}
contexts:
  - {name: ${name}, context: {cluster: ${name}, user: me}}
`;
}

async function credentialsOf(user: string) {
  write('ca.crt', '');
  return (
    await readKubeconfigContext(write('config', config('a', user)))
  ).connection.credentials();
}

describe('readKubeconfig', () => {
  const { KUBECONFIG } = process.env;
  // The first load of the client library is slow under Jest.
  beforeAll(() => void require('@kubernetes/client-node'), 120_000);
  afterAll(() => {
    if (KUBECONFIG === undefined) delete process.env.KUBECONFIG;
    else process.env.KUBECONFIG = KUBECONFIG;
    rmSync(dir, { recursive: true });
  });

  it('merges the files of KUBECONFIG as kubectl does: the first wins, and a missing one is passed over', async () => {
    process.env.KUBECONFIG = [
      write('a', config('a')),
      join(dir, 'none'),
      write('b', config('b', '{token: second-token}')),
    ].join(delimiter);
    const [a, b] = await readKubeconfig();
    expect(a).toMatchObject({
      name: 'a',
      connection: {
        server: 'https://a.example.com',
        caFile: join(dir, 'ca.crt'),
      },
    });
    expect((await b.connection.credentials()).headers).toEqual({
      Authorization: 'Bearer first-token',
    });
    expect((await readKubeconfigContext()).name).toBe('a');
    await expect(readKubeconfigContext(undefined, 'c')).rejects.toThrow(
      'no context named c. Choose from a and b.',
    );
  });

  it('reads a file that PowerShell saved like any other', async () => {
    const [plain] = await readKubeconfig(write('plain', config('a')));
    const [saved] = await readKubeconfig(
      write(
        'saved',
        Buffer.from(`\ufeff${config('a').replaceAll('\n', '\r\n')}`, 'utf16le'),
      ),
    );
    const [rotated] = await readKubeconfig(
      write('rotated', config('a', '{token: another}')),
    );
    expect(saved.revision).toBe(plain.revision);
    expect(rotated.revision).not.toBe(plain.revision);
  });

  it.each([
    [
      'users:\n  - user: {token: top-secret\n x: [',
      /^The kubeconfig \S+ is not valid YAML: see line \d\.$/,
    ],
    [Buffer.from('users: []', 'utf16le'), /UTF-16 without a byte-order mark/],
    ['top-secret', /^\S+ is not a kubeconfig/],
    ['', /has no contexts/],
  ])(
    'says what is wrong with %j, without quoting it',
    async (content, message) => {
      await expect(readKubeconfig(write('bad', content))).rejects.toThrow(
        message,
      );
    },
  );

  it('falls back on no server when there is no file', async () => {
    process.env.KUBECONFIG = join(dir, 'none');
    await expect(readKubeconfig()).rejects.toThrow(/There is no kubeconfig at/);
  });

  it('lets an incomplete context fail alone', async () => {
    const [good, bad] = await readKubeconfig(
      write(
        'config',
        `${config('a')}  - {name: b, context: {cluster: gone}}\n`,
      ),
    );
    await expect(good.connection.credentials()).resolves.toBeDefined();
    await expect(bad.connection.credentials()).rejects.toThrow(
      /names the cluster gone/,
    );
  });

  it('runs an exec plugin beside the file, and tells it that nobody can answer a prompt', async () => {
    write(
      'plugin',
      '#!/bin/sh\ncase "$KUBERNETES_EXEC_INFO" in *\'"interactive":false\'*) echo \'{"status":{"token":"issued","expirationTimestamp":"2030-01-01T00:00:00Z"}}\';; esac\n',
    );
    expect(await credentialsOf('{exec: {command: ./plugin}}')).toMatchObject({
      token: 'issued',
      expiresAt: Date.parse('2030-01-01T00:00:00Z'),
    });
  });

  it.each([
    [
      '{exec: {command: no-such-plugin, installHint: Ask for it.}}',
      /no-such-plugin is not installed.*Ask for it/,
    ],
    [
      '{exec: {command: echo, args: [top-secret]}}',
      /^the exec plugin echo printed no ExecCredential with a token or a certificate\.$/,
    ],
    [
      '{exec: {command: sh, args: [-c, "echo bad a1b2c3d4e5f6a1b2c3d4e5f6 >&2; false"]}}',
      /It said “bad \[masked\]”/,
    ],
    ['{auth-provider: {name: gcp}}', /use gke-gcloud-auth-plugin/],
  ])('explains why %s gives no credentials', async (user, message) => {
    await expect(credentialsOf(user)).rejects.toThrow(message);
  });
});
