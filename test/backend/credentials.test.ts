/* eslint jest/expect-expect: [warn, { assertFunctionNames: [expect, expectCluster] }] */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expireLeaderLease, FaultProxy, freePort, Lab, waitFor } from '../lab';
import { ApiPortal } from './ApiPortal';

const SECRETS = {
  wrong: 'not-the-right-token',
  echoed: 'an-echoed-token',
  inUrl: 'password-in-url',
  plugin: 'printed-by-plugin',
  key: 'not-a-private-key',
  aws: 'aws-secret-access-key',
};

describe('clusters with every kind of credential', () => {
  const folder = mkdtempSync(join(tmpdir(), 'cluster-health-database-'));
  let lab;
  let echoing;
  let eks;
  let backend;

  const read = path => backend.read(path);

  const expectCluster = (name, expected) =>
    waitFor(async () =>
      expect(
        await read(`/cluster-health/clusters/${encodeURIComponent(name)}`),
      ).toMatchObject(expected),
    );

  beforeAll(async () => {
    lab = await Lab.start();
    const { server: url, caData } = lab.connection();
    echoing = await FaultProxy.start(lab);
    echoing.intercept = ({ headers, refuse }) => {
      refuse(500, `Cannot handle ${headers.authorization.split(' ')[1]}`);
      return true;
    };
    // Stands in for EKS, which would check the token's signature with AWS.
    eks = await FaultProxy.start(lab);
    eks.intercept = ({ headers }) => {
      if (headers.authorization?.startsWith('Bearer k8s-aws-v1.')) {
        headers.authorization = `Bearer ${lab.tokens.reader}`;
      }
    };

    const exec = {
      apiVersion: 'client.authentication.k8s.io/v1',
      command: 'sh',
      args: ['-c', 'echo "$KEY"; echo "Login failed with $KEY" >&2; exit 1'],
      env: [{ name: 'KEY', value: SECRETS.plugin }],
    };
    const kubeconfig = {
      clusters: [
        {
          name: 'lab',
          cluster: { server: url, 'certificate-authority-data': caData },
        },
      ],
      users: [
        { name: 'reader', user: { token: lab.tokens.reader } },
        { name: 'exec', user: { exec } },
        {
          name: 'bad-key',
          user: {
            'client-certificate-data': caData,
            'client-key-data': btoa(SECRETS.key),
          },
        },
      ],
      contexts: [
        {
          name: 'default/api-lab:6443/reader',
          context: { cluster: 'lab', user: 'reader' },
        },
        { name: 'exec', context: { cluster: 'lab', user: 'exec' } },
        { name: 'bad-key', context: { cluster: 'lab', user: 'bad-key' } },
      ],
    };
    const clusters = [
      { name: 'good', url, serviceAccountToken: lab.tokens.reader },
      { name: 'wrong', url, serviceAccountToken: SECRETS.wrong },
      { name: 'no-rights', url, serviceAccountToken: lab.tokens.nobody },
      {
        name: 'echoing',
        url: echoing.url,
        serviceAccountToken: SECRETS.echoed,
      },
      {
        name: 'down',
        url: `https://user:${SECRETS.inUrl}@127.0.0.1:${await freePort()}`,
        serviceAccountToken: SECRETS.wrong,
      },
      { name: 'eks', url: eks.url, authProvider: 'aws' },
    ].map(each => ({ authProvider: 'serviceAccount', caData, ...each }));

    backend = await ApiPortal.start({
      database: { client: 'better-sqlite3', connection: { directory: folder } },
      // With static keys, signing a token needs no network.
      env: { LOG_LEVEL: 'debug', AWS_EC2_METADATA_DISABLED: 'true' },
      config: {
        aws: {
          mainAccount: {
            accessKeyId: 'AKIDEXAMPLE',
            secretAccessKey: SECRETS.aws,
          },
        },
        kubernetes: {
          serviceLocatorMethod: { type: 'multiTenant' },
          clusterLocatorMethods: [{ type: 'config', clusters }],
        },
        clusterHealth: {
          kubeconfig: lab.write('kubeconfig.json', JSON.stringify(kubeconfig)),
        },
      },
    });
  }, 300_000);

  afterAll(async () => {
    await backend?.portal.stop();
    await Promise.all([echoing?.stop(), eks?.stop(), lab?.stop()]);
    rmSync(folder, { recursive: true });
  });

  it.each([
    ['wrong', /401|credentials/],
    ['no-rights', /Could not read/],
    ['echoing', /Cannot handle/],
    ['down', /refuse/],
    ['exec', /Login failed/],
    ['bad-key', /certificate|key/],
  ])('show %s as unknown, with the reason', async (name, reason) => {
    await expectCluster(name, {
      status: 'unknown',
      error: expect.stringMatching(reason),
    });
  });

  it("are watched beside those, directly or through the Kubernetes plugin's proxy", async () => {
    const names = ['good', 'default/api-lab:6443/reader', 'eks'];
    for (const name of names)
      await expectCluster(name, { status: 'healthy', partial: false });
    const lease = await expireLeaderLease(lab);
    for (const name of names)
      await expectCluster(name, {
        incidents: [{ cause: { name: lease.name } }],
      });
    await lease.repair();
    for (const name of names) await expectCluster(name, { status: 'healthy' });
  });

  it('replace the examples, in the catalog too', async () => {
    await expectCluster('default/api-lab:6443/reader', {
      entityRef: 'resource:default/default-api-lab-6443-reader',
    });
    await waitFor(async () =>
      expect(await read('/catalog/entities?filter=kind=resource')).toHaveLength(
        9,
      ),
    );
    expect(await backend.clusters()).toHaveLength(9);
  });

  it('leave no credential in the API, the log or the database', async () => {
    const clusters = await backend.clusters();
    const paths = clusters.flatMap(({ name }) =>
      ['', '/timeline'].map(
        page => `/clusters/${encodeURIComponent(name)}${page}`,
      ),
    );
    paths.push('/clusters/good/objects', '/fleet/faults', '/fleet/operators');
    const api = JSON.stringify([
      clusters,
      await Promise.all(paths.map(path => read(`/cluster-health${path}`))),
      await read('/catalog/entities'),
    ]);
    await backend.portal.stop();
    const { log } = backend.portal.server;
    const database = readFileSync(
      join(folder, 'cluster-health.sqlite'),
      'latin1',
    );
    expect(api).toContain('Cannot handle');
    expect(database).toContain('Cannot handle');
    expect(log).toContain('Listening on');
    expect(log).toContain('cluster-health');
    const secrets = [
      ...Object.values(SECRETS),
      btoa(SECRETS.key),
      lab.tokens.reader,
      lab.tokens.nobody,
      'k8s-aws-v1.',
    ];
    for (const text of [api, log, database]) {
      expect(secrets.filter(secret => text.includes(secret))).toEqual([]);
    }
  });
});
