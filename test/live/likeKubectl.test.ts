import {
  checkAccess,
  diagnoseCluster,
  readKubeconfig,
  readKubeconfigContext,
} from '@cluster-health/engine';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createSecureServer } from 'node:http2';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { parse, stringify } from 'yaml';
import { Authority, kubeconfigOf, Lab, waitFor } from '../lab';

let lab: Lab;
let files = 0;
const environment = process.env;
const base64 = pem => Buffer.from(pem).toString('base64');

beforeAll(async () => {
  lab = await Lab.start();
});
beforeEach(() => {
  process.env = { PATH: environment.PATH, HOME: lab.dir };
});
afterEach(() => {
  process.env = environment;
});
afterAll(() => lab?.stop());

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  lab.onStop(() => server.close());
  return `127.0.0.1:${server.address().port}`;
}

const write = content => lab.write(`${files++}.kubeconfig`, content);
const kubeconfig = spec =>
  write(kubeconfigOf({ ...lab.connection(), name: 'lab', user: {}, ...spec }));

const kubectl = (file, path = '/version') =>
  promisify(execFile)('kubectl', ['--kubeconfig', file, 'get', '--raw', path], {
    env: process.env,
  });
const connectionOf = async file =>
  (await readKubeconfigContext(file)).connection;

/** A server that notes who each request says that it is from, and answers 404. */
async function startWitness(keys, create = createSecureServer) {
  const seen = [];
  const server = create(
    { ...keys, requestCert: true, rejectUnauthorized: false },
    ({ rawHeaders, socket }, response) => {
      const headers = rawHeaders
        .flatMap((name, index) =>
          index % 2 ? [] : `${name.toLowerCase()}: ${rawHeaders[index + 1]}`,
        )
        .filter(each => /^(authorization|impersonate-)/.test(each));
      const name = socket.getPeerCertificate().subject?.CN;
      seen.push([...headers.sort(), ...(name ? [`certificate: ${name}`] : [])]);
      response.writeHead(404).end();
    },
  );
  const url = `https://${await listen(server)}`;
  const firstRequest = async send => {
    seen.length = 0;
    await send().catch(() => {});
    return seen[0];
  };
  return {
    url,
    /** Checks that kubectl and the engine send the same, and returns it: nothing, if neither connects. */
    async sent(spec) {
      const file = kubeconfig({ server: url, ...spec });
      const theirs = await firstRequest(() => kubectl(file));
      expect(
        await firstRequest(async () => checkAccess(await connectionOf(file))),
      ).toEqual(theirs);
      return theirs;
    },
  };
}

it('trusts a root, an intermediate or the server’s own certificate, and no other', async () => {
  const intermediate = await Authority.create('intermediate', lab.authority);
  const { cert, key } = await intermediate.issue('server');
  const witness = await startWitness({
    cert: `${cert}\n${intermediate.cert}`,
    key,
  });
  const trusting = (pem, cluster = {}) =>
    witness.sent({ caData: base64(pem), cluster, user: { token: 'a' } });

  for (const pem of [lab.authority.cert, intermediate.cert, cert])
    expect(await trusting(pem)).toEqual(['authorization: Bearer a']);
  const sibling = await intermediate.issue('server');
  const cousin = await Authority.create('intermediate', lab.authority);
  expect(await trusting(sibling.cert)).toBeUndefined();
  expect(await trusting(cousin.cert)).toBeUndefined();
  expect(
    await trusting(cert, { 'tls-server-name': 'other.invalid' }),
  ).toBeUndefined();
});

describe('impersonation', () => {
  it.each([
    ['HTTP/2', createSecureServer],
    ['HTTP/1.1', createServer],
  ])('sends every field over %s', async (_, create) => {
    const witness = await startWitness(await lab.authority.issue('a'), create);
    const user = {
      token: 'a',
      as: 'zoë',
      'as-uid': '42',
      'as-groups': ['readers', 'CN=运维,O=example'],
      'as-user-extra': { 'example.com/team(s)': ['a', 'b'] },
    };
    expect(await witness.sent({ user })).toHaveLength(7);
  });

  it('reads with the groups’ rights, and never with the impersonator’s', async () => {
    await lab.admin.apply({
      apiVersion: 'rbac.authorization.k8s.io/v1',
      kind: 'ClusterRoleBinding',
      metadata: { name: 'readers' },
      roleRef: {
        apiGroup: 'rbac.authorization.k8s.io',
        kind: 'ClusterRole',
        name: 'cluster-health-reader',
      },
      subjects: [{ kind: 'Group', name: 'readers' }],
    });
    const read = async user =>
      diagnoseCluster(
        'lab',
        await connectionOf(
          kubeconfig({ user: { token: lab.tokens.admin, ...user } }),
        ),
      );
    const groups = { 'as-groups': ['others', 'readers'] };

    await waitFor(async () =>
      expect(await read({ as: 'carol', ...groups })).toMatchObject({
        status: 'healthy',
      }),
    );
    expect((await read({ as: 'carol' })).error).toContain('"carol" cannot');
    expect((await read(groups)).error).toContain('needs a user name in “as”');
  });
});

describe('an exec plugin', () => {
  let witness;
  let record;
  let exec;
  beforeAll(async () => {
    witness = await startWitness(await lab.authority.issue('a'));
    record = join(lab.dir, 'exec-info');
    const apiVersion = 'client.authentication.k8s.io/v1';
    const kind = 'ExecCredential';
    const answer = { apiVersion, kind, status: { token: 'issued' } };
    exec = {
      apiVersion,
      interactiveMode: 'Never',
      provideClusterInfo: true,
      command: 'sh',
      args: [
        '-c',
        'printf "%s\\n" "$KUBERNETES_EXEC_INFO" >> "$0"; echo "$1"',
        record,
        JSON.stringify(answer),
      ],
    };
  });
  beforeEach(() => rmSync(record, { force: true }));

  it('is told of the cluster, and of its own extension', async () => {
    const config = { audience: 'prod', scopes: ['a'] };
    const cluster = {
      'tls-server-name': 'localhost',
      'disable-compression': true,
      extensions: [
        { name: 'other', extension: { audience: 'other' } },
        { name: 'client.authentication.k8s.io/exec', extension: config },
      ],
    };
    expect(await witness.sent({ cluster, user: { exec } })).toEqual([
      'authorization: Bearer issued',
    ]);
    const [theirs, ours] = readFileSync(record, 'utf8')
      .trim()
      .split(/\n+/)
      .map(line => JSON.parse(line));
    expect(ours).toEqual(theirs);
    expect(ours.spec.cluster.config).toEqual(config);
  });

  it('does not run beside other credentials', async () => {
    const { cert, key } = await lab.authority.issue('carol');
    const beside = user => witness.sent({ user: { exec, ...user } });
    expect(
      await beside({
        'client-certificate-data': base64(cert),
        'client-key-data': base64(key),
      }),
    ).toEqual(['certificate: carol']);
    expect(await beside({ username: 'me' })).toEqual([
      `authorization: Basic ${base64('me:')}`,
    ]);
    expect(await beside({ token: 'own', tokenFile: 'missing' })).toEqual([
      'authorization: Bearer own',
    ]);
    expect(
      await beside({ token: 'own', tokenFile: lab.write('token', 'filed') }),
    ).toEqual(['authorization: Bearer filed']);
    expect(existsSync(record)).toBe(false);
  });
});

describe('an oidc auth-provider', () => {
  const jwt = (sub, seconds) =>
    [{ alg: 'none' }, { sub, exp: Math.floor(Date.now() / 1000) + seconds }, {}]
      .map(part => Buffer.from(JSON.stringify(part)).toString('base64url'))
      .join('.');

  /** It accepts each refresh token once, and the client's secret only in the header or only in the form. */
  async function startProvider({ secretIn = 'header', lifetime = 3600 } = {}) {
    const authority = await Authority.create('provider');
    const issued = [];
    const server = createServer(
      await authority.issue('login'),
      async (request, response) => {
        const reply = (status, body) =>
          response
            .writeHead(status, { 'content-type': 'application/json' })
            .end(JSON.stringify(body));
        if (request.url === '/realm/.well-known/openid-configuration')
          return reply(200, {
            token_endpoint: `https://${request.headers.host}/token`,
          });
        const form = new URLSearchParams(await text(request));
        const known =
          secretIn === 'header'
            ? request.headers.authorization === `Basic ${base64('cli:s%2Fc')}`
            : form.get('client_secret') === 's/c';
        if (form.get('refresh_token') !== `refresh-${issued.length}`)
          return reply(400, { error: 'invalid_grant' });
        if (!known) return reply(401, { error: 'invalid_client' });
        issued.push(jwt(issued.length, lifetime));
        return reply(200, {
          access_token: 'unused',
          id_token: issued.at(-1),
          refresh_token: `refresh-${issued.length}`,
        });
      },
    );
    const config = {
      'idp-issuer-url': `https://${await listen(server)}/realm`,
      'idp-certificate-authority-data': base64(authority.cert),
      'client-id': 'cli',
      'client-secret': 's/c',
      'id-token': jwt('old', -60),
      'refresh-token': 'refresh-0',
    };
    const user = (changes = {}) => ({
      'auth-provider': { name: 'oidc', config: { ...config, ...changes } },
    });
    return { issued, user };
  }
  const tokenOf = async connection => (await connection.credentials()).token;

  it.each([
    ['header', stringify],
    ['form', JSON.stringify],
  ])(
    'renews with the secret in the %s, and takes turns with kubectl',
    async (secretIn, format) => {
      const { issued, user } = await startProvider({ secretIn, lifetime: 5 });
      const witness = await startWitness(await lab.authority.issue('a'));
      const file = write(
        format(
          parse(
            readFileSync(
              kubeconfig({ server: witness.url, user: user() }),
              'utf8',
            ),
          ),
        ),
      );
      const { connection, revision } = await readKubeconfigContext(file);

      expect(await tokenOf(connection)).toBe(issued[0]);
      expect(statSync(file).mode & 0o777).toBe(0o600);
      expect((await readKubeconfigContext(file)).revision).toBe(revision);
      await expect(kubectl(file)).rejects.toThrow('NotFound');
      const renewals = issued.length;
      expect(renewals).toBeGreaterThan(1);
      expect(await tokenOf(connection)).toBe(issued[renewals]);
    },
  );

  it('renews once for all the contexts of a user, and keeps the file’s comments', async () => {
    const { issued, user } = await startProvider();
    const config = parse(readFileSync(kubeconfig({ user: user() }), 'utf8'));
    config.contexts.push({ ...config.contexts[0], name: 'second' });
    const file = write(`# Mine\n${stringify(config)}`);
    const tokens = await Promise.all(
      (await readKubeconfig(file)).map(each => tokenOf(each.connection)),
    );
    expect(tokens).toEqual([...issued, ...issued]);
    expect(readFileSync(file, 'utf8')).toMatch(/^# Mine\n[^]*refresh-1/);
  });

  it('keeps the tokens in memory while the file cannot be written', async () => {
    const { issued, user } = await startProvider({ lifetime: 5 });
    const file = kubeconfig({ user: user() });
    const before = readFileSync(file, 'utf8');
    const lock = lab.write(`${files - 1}.kubeconfig.lock`, '');
    const connection = await connectionOf(file);

    await tokenOf(connection);
    expect(await tokenOf(connection)).toBe(issued[1]);
    expect(readFileSync(file, 'utf8')).toBe(before);
    rmSync(lock);
    await tokenOf(connection);
    expect(readFileSync(file, 'utf8')).toContain('refresh-3');
  });

  it('uses a token that is still good, and says why one cannot be renewed', async () => {
    const { user } = await startProvider();
    const tokenWith = async changes =>
      tokenOf(await connectionOf(kubeconfig({ user: user(changes) })));
    const good = jwt('good', 3600);

    expect(await tokenWith({ 'id-token': good })).toBe(good);
    await expect(tokenWith({ 'refresh-token': 'spent' })).rejects.toThrow(
      '(invalid_grant). Log in again',
    );
    await expect(tokenWith({ 'refresh-token': undefined })).rejects.toThrow(
      'has expired, and renewing it takes a refresh-token',
    );
    await expect(
      tokenWith({ 'idp-certificate-authority-data': undefined }),
    ).rejects.toThrow(/OIDC provider.*not trusted.*idp-certificate-authority/);
  });
});

it('goes through HTTPS_PROXY, unless the kubeconfig names a proxy or the server is on loopback', async () => {
  const asked = [];
  // Whatever it is asked for, it connects to the lab.
  const startProxy = name =>
    listen(
      createHttpServer().on('connect', (request, socket) => {
        asked.push(`${name} ${request.url}`);
        socket.write('HTTP/1.1 200 OK\r\n\r\n');
        socket
          .on('error', () => {})
          .pipe(connect(lab.port, '127.0.0.1'))
          .on('error', () => {})
          .pipe(socket);
      }),
    );
  process.env.HTTPS_PROXY = await startProxy('environment');
  process.env.NO_PROXY = '.cluster.invalid,192.0.2.0/24';
  const own = { 'proxy-url': `http://${await startProxy('own')}` };
  async function routeTo(server, cluster = {}) {
    const file = kubeconfig({
      server,
      cluster: { 'tls-server-name': 'localhost', ...cluster },
      user: { token: lab.tokens.reader },
    });
    await kubectl(file);
    const theirs = asked.splice(0);
    expect((await checkAccess(await connectionOf(file))).version).toMatch(/^v/);
    expect(asked.splice(0)).toEqual(theirs);
    return theirs;
  }

  expect(await routeTo('https://cluster.invalid:6443')).toEqual([
    'environment cluster.invalid:6443',
  ]);
  expect(await routeTo('https://api.cluster.invalid', own)).toEqual([
    'own api.cluster.invalid:443',
  ]);
  expect(await routeTo(lab.server)).toEqual([]);
});
