import {
  checkAccess,
  diagnoseCluster,
  readKubeconfig,
  readKubeconfigContext,
} from '@cluster-health/engine';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { parse } from 'yaml';
import {
  Authority,
  DEPLOY_DIR,
  FaultProxy,
  freePort,
  kubeconfigOf,
  Lab,
  waitFor,
} from '../lab';
import { covering } from './__testUtils__/matchers';
import { Observer } from './__testUtils__/Observer';

let lab: Lab;

beforeAll(async () => {
  lab = await Lab.start();
});
afterEach(() => Observer.stopAll());
afterAll(() => lab?.stop());

async function connectAs(user, cluster = {}) {
  const file = lab.write(
    'test.kubeconfig',
    kubeconfigOf({ ...lab.connection(), name: 'lab', user, cluster }),
  );
  return (await readKubeconfigContext(file)).connection;
}

async function bind(role: string, user: string) {
  await lab.admin.apply({
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRoleBinding',
    metadata: { name: `${role}-${user}` },
    roleRef: {
      apiGroup: 'rbac.authorization.k8s.io',
      kind: 'ClusterRole',
      name: role,
    },
    subjects: [{ kind: 'User', name: user }],
  });
}

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  lab.onStop(() => server.close());
  return server.address().port;
}

/** An exec plugin that prints whatever `status` the returned file holds. */
function execPlugin(status) {
  const file = lab.write('status.json', JSON.stringify(status));
  const script = `console.log(JSON.stringify({ status: JSON.parse(require('fs').readFileSync(process.env.STATUS)) }))`;
  return {
    file,
    user: {
      exec: {
        command: process.execPath,
        args: ['-e', script],
        env: [{ name: 'STATUS', value: file }],
      },
    },
  };
}

describe('one read', () => {
  it('finds a cluster without OLM healthy, with the shipped role alone', async () => {
    const health = await diagnoseCluster('lab', lab.connection());
    expect(health).toMatchObject({
      name: 'lab',
      status: 'healthy',
      partial: false,
      stale: false,
      incidents: [],
    });
    expect(health.coverage).toEqual(
      covering('ClusterServiceVersion', 'absent'),
    );
    expect(health.coverage).toEqual(covering('/readyz', 'read'));
  });

  it('says that nothing listens', async () => {
    const server = `https://127.0.0.1:${await freePort()}`;
    expect(await diagnoseCluster('lab', { server })).toMatchObject({
      status: 'unknown',
      stale: true,
      error: expect.stringContaining(`${server} refused the connection`),
    });
  });

  it('says that a token is wrong, without showing it', async () => {
    const health = await diagnoseCluster(
      'lab',
      await connectAs({ token: 'not-the-right-one' }),
    );
    expect(health).toMatchObject({
      status: 'unknown',
      error: expect.stringMatching(/401.*wrong, revoked or expired/),
    });
    expect(JSON.stringify(health)).not.toContain('not-the-right-one');
  });

  it('says who may not read what, and that OLM is absent all the same', async () => {
    const health = await diagnoseCluster('lab', lab.connection('nobody'));
    expect(health).toMatchObject({
      status: 'unknown',
      partial: true,
      error: expect.stringMatching(/"nobody" cannot list.*ClusterRole/),
    });
    expect(health.coverage).toEqual(covering('Lease', 'forbidden'));
    expect(health.coverage).toEqual(
      covering('ClusterServiceVersion', 'absent'),
    );
  });

  it('tells TLS failures apart', async () => {
    const stranger = await Authority.create('stranger');
    const errorWith = async changes =>
      (await diagnoseCluster('lab', { ...lab.connection(), ...changes })).error;
    expect(await errorWith({ caData: stranger.cert })).toMatch(
      /TLS certificate that is not trusted/,
    );
    expect(await errorWith({ tlsServerName: 'other.example.com' })).toMatch(
      /certificate for another name/,
    );
    expect(
      await errorWith({ caData: undefined, caFile: join(lab.dir, 'none.crt') }),
    ).toMatch(/authority file.*none\.crt/);
    expect(
      await errorWith({ caData: stranger.cert, skipTLSVerify: true }),
    ).toBeUndefined();
    expect(
      await errorWith({
        caData: undefined,
        caFile: join(lab.dir, 'ca.crt'),
        tlsServerName: 'localhost',
      }),
    ).toBeUndefined();
  });
});

describe('a kubeconfig', () => {
  it('logs in with a client certificate, its own or an exec plugin’s', async () => {
    const { cert, key } = await lab.authority.issue('carol');
    await bind('cluster-health-reader', 'carol');
    lab.write('carol.crt', cert);
    const own = await connectAs({
      'client-certificate': 'carol.crt',
      'client-key-data': Buffer.from(key).toString('base64'),
    });
    await waitFor(async () =>
      expect(await diagnoseCluster('lab', own)).toMatchObject({
        status: 'healthy',
      }),
    );
    const issued = await connectAs(
      execPlugin({ clientCertificateData: cert, clientKeyData: key }).user,
    );
    expect(await diagnoseCluster('lab', issued)).toMatchObject({
      status: 'healthy',
    });
  });

  it('picks up a token file that was rotated', async () => {
    const file = lab.write('token', 'expired-token\n');
    const observer = new Observer(await connectAs({ tokenFile: 'token' }));
    await observer.seesError(/401/);
    writeFileSync(file, `${lab.tokens.reader}\n`);
    expect(
      (await observer.sees({ status: 'healthy' })).verdict.incidents,
    ).toEqual([]);
  });

  it('runs an exec plugin again when its token is about to expire', async () => {
    const proxy = await FaultProxy.start(lab);
    lab.onStop(() => proxy.stop());
    const { file, user } = execPlugin({
      token: lab.tokens.reader,
      expirationTimestamp: new Date(Date.now() + 5000),
    });
    const observer = new Observer(await connectAs(user, { server: proxy.url }));
    await observer.sees({ status: 'healthy' });

    const token = await lab.newReaderToken();
    writeFileSync(file, JSON.stringify({ token }));
    await waitFor(() =>
      expect(proxy.requests.at(-1).headers.authorization).toBe(
        `Bearer ${token}`,
      ),
    );
  });

  it('lets no stuck exec plugin hold up another context', async () => {
    const gate = join(lab.dir, 'gate');
    const stuck = {
      exec: {
        command: 'sh',
        args: [
          '-c',
          'until [ -e "$0" ]; do sleep 0.1; done; echo "login expired" >&2; exit 3',
          gate,
        ],
      },
    };
    const contexts = await readKubeconfig(
      lab.write(
        'two.kubeconfig',
        kubeconfigOf(
          { ...lab.connection(), name: 'stuck', user: stuck },
          {
            ...lab.connection(),
            name: 'fine',
            user: { token: lab.tokens.reader },
          },
        ),
      ),
    );
    const [first, second] = contexts.map(each => new Observer(each.connection));
    await second.sees({ status: 'healthy' });
    expect(first.readings).toEqual([]);
    writeFileSync(gate, '');
    await first.seesError(/exec plugin sh failed \(3\).*login expired/);
  });

  it('goes through an HTTP proxy, with its login', async () => {
    const asked = [];
    const port = await listen(
      createHttpServer().on('connect', (request, socket) => {
        asked.push(request.url);
        if (
          request.headers['proxy-authorization'] !==
          `Basic ${btoa('me:open sesame')}`
        ) {
          socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
          return;
        }
        socket.write('HTTP/1.1 200 OK\r\n\r\n');
        const server = connect(lab.port, '127.0.0.1');
        socket
          .on('error', () => {})
          .pipe(server)
          .on('error', () => {})
          .pipe(socket);
      }),
    );
    const through = async password =>
      diagnoseCluster(
        'lab',
        await connectAs(
          { token: lab.tokens.reader },
          { 'proxy-url': `http://me:${password}@127.0.0.1:${port}` },
        ),
      );

    expect(await through('open%20sesame')).toMatchObject({ status: 'healthy' });
    expect(asked).toEqual([`127.0.0.1:${lab.port}`]);
    const { error } = await through('guessed');
    expect(error).toContain(
      `The proxy at http://127.0.0.1:${port} answered 407`,
    );
    expect(error).not.toContain('guessed');
  });

  it('goes through a SOCKS proxy', async () => {
    const ports = [];
    const port = await listen(
      createServer(async socket => {
        await once(socket, 'data');
        socket.write(Buffer.from([5, 0]));
        const [request] = await once(socket, 'data');
        ports.push(request.readUInt16BE(8));
        socket.write(Buffer.from([5, 0, 0, 1, 127, 0, 0, 1, 0, 0]));
        socket
          .on('error', () => {})
          .pipe(connect(lab.port, '127.0.0.1'))
          .on('error', () => {})
          .pipe(socket);
      }),
    );
    const connection = await connectAs(
      { token: lab.tokens.reader },
      { 'proxy-url': `socks5://127.0.0.1:${port}` },
    );
    expect(await diagnoseCluster('lab', connection)).toMatchObject({
      status: 'healthy',
    });
    expect(ports).toEqual([lab.port]);
  });
});

describe('checkAccess', () => {
  const missing = report =>
    report.rights
      .filter(each => !['granted', 'absent'].includes(each.state))
      .map(each => each.name);

  it('finds the shipped role enough, and the opt-in role enough for pod logs', async () => {
    const plain = await checkAccess(lab.connection());
    expect(plain).toMatchObject({
      server: lab.server,
      version: expect.stringMatching(/^v1\./),
      clockOffsetSeconds: 0,
    });
    expect(missing(plain)).toEqual(['pods/log']);
    expect(plain.missingRules).toBeUndefined();

    const all = { podLogs: true };
    const shipped = [join(DEPLOY_DIR, '../examples/rbac-pod-logs.yaml')];
    expect(
      parse((await checkAccess(lab.connection(), all)).missingRules).rules,
    ).toEqual(
      shipped.flatMap(
        file => parse(readFileSync(file, 'utf8').split('---')[0]).rules,
      ),
    );
    for (const file of shipped) await lab.admin.applyFile(file);
    await waitFor(async () =>
      expect(missing(await checkAccess(lab.connection(), all))).toEqual([]),
    );
  });

  it('prints rules that, once granted, leave nothing missing', async () => {
    const observer = new Observer(lab.connection('nobody'));
    await observer.sees({ status: 'unknown' });
    const report = await checkAccess(lab.connection('nobody'));
    expect(report.rights).toContainEqual({
      name: 'Lease',
      state: 'missing',
      optional: false,
      detail: 'Cannot get, list or watch.',
    });

    const role = parse(report.missingRules);
    await lab.admin.apply(role);
    await bind(role.metadata.name, 'nobody');
    await waitFor(async () =>
      expect(
        (await checkAccess(lab.connection('nobody'))).missingRules,
      ).toBeUndefined(),
    );
    await observer.sees({ status: 'healthy', partial: false });
  });

  it('stops at a wrong token', async () => {
    expect(await checkAccess(await connectAs({ token: 'wrong' }))).toEqual({
      server: lab.server,
      error: expect.stringContaining('401'),
      rights: [],
    });
  });
});
