import { startPlugin } from '../__testUtils__/startPlugin';
import {
  coreServices,
  createBackendModule,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { clusterHealthExtensionPoint } from '@cluster-health/backstage-plugin-cluster-health-node';
import { judgeInput } from '@cluster-health/engine';
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { eventually } from '../__testUtils__/eventually';
import { diagnosis, objects, verdict } from '../__testUtils__/verdicts';
import { readPush } from '../push/readPush';

const NAMES = 'old replay invalid large eager user changed code'.split(' ');
const readingOf = (...incidents) => ({
  verdict: verdict(incidents),
  objects: objects(),
});

const codeCheck = createBackendModule({
  pluginId: 'cluster-health',
  moduleId: 'own',
  register: env =>
    env.registerInit({
      deps: { health: clusterHealthExtensionPoint },
      init: async ({ health }) =>
        health.addCheck({ id: 'quota', runbook: '# Quota', run: () => [] }),
    }),
});

describe('pushes', () => {
  let plugin;
  const entries = NAMES.map(name => ({
    name,
    url: undefined,
    pushSubject: 'edge',
  }));

  const post = (name, body) =>
    plugin.call('post', `/clusters/${name}/push`).send(body);
  async function pushOf(name, fields = {}) {
    const { ticket, revision, now } = await plugin.read(
      `/clusters/${name}/push`,
    );
    return {
      ticket,
      revision,
      readingId: 'a',
      observedAt: now,
      reading: readingOf(),
      ...fields,
    };
  }
  const card = async name =>
    (
      await plugin
        .call('get', `/clusters/${name}`)
        .set('authorization', mockCredentials.user.header())
    ).body;
  const expectCard = (name, expected) =>
    eventually(async () => expect(await card(name)).toMatchObject(expected));

  beforeAll(async () => {
    const defaultCredentials = mockCredentials.service('edge', {
      permissionNames: ['cluster-health.push'],
    });
    const httpAuth = createServiceFactory({
      service: coreServices.httpAuth,
      deps: {},
      factory: () => mockServices.httpAuth({ defaultCredentials }),
    });
    plugin = await startPlugin({
      clusters: entries,
      features: [httpAuth, codeCheck],
    });
  });
  afterAll(() => plugin.stop());

  it('is never green on old data, nor current until a time to come', async () => {
    const old = await pushOf('old', { observedAt: Date.now() - 600_000 });
    const { ticket } = (await post('old', old).expect(200)).body;
    await expectCard('old', { status: 'unknown', stale: true, subjects: [{}] });
    const observedAt = Date.now() + 3_600_000;
    await post('old', {
      ...old,
      ticket,
      observedAt,
      reading: undefined,
    }).expect(200);
    await expectCard('old', { status: 'healthy' });
    expect(Date.parse((await card('old')).observedAt)).toBeLessThanOrEqual(
      Date.now(),
    );
  });

  it('takes no push twice, and no word for a reading that it lacks', async () => {
    const green = await pushOf('replay');
    await post('replay', green).expect(200);
    const red = { readingId: 'b', reading: readingOf(diagnosis()) };
    await post('replay', await pushOf('replay', red)).expect(200);
    const { body } = await post('replay', green).expect(409);
    expect(body.error.message).toContain('does not follow the last one');
    await post('replay', await pushOf('replay', { reading: undefined })).expect(
      409,
    );
    await expectCard('replay', { status: 'critical' });
  });

  it('records changes to the platform, once', async () => {
    const object = { kind: 'Node', name: 'a' };
    const changes = [{ at: Date.now() - 1000, object, text: 'Node a joined' }];
    await post('user', await pushOf('user', { changes })).expect(200);
    await post('user', await pushOf('user', { changes })).expect(200);
    expect(
      (await plugin.read('/clusters/user/timeline')).platformChanges,
    ).toHaveLength(1);
  });

  it('names the checks that run only in the portal', async () => {
    await post('code', await pushOf('code')).expect(200);
    await expectCard('code', { status: 'healthy', partial: true });
    expect((await card('code')).unchecked).toMatchObject([
      { subject: 'Check quota' },
    ]);
  });

  it.each([
    ['incidents.0.since', readingOf(diagnosis('a', { since: 'yesterday' }))],
    ['incidents.0.runbookId', readingOf(diagnosis('a', { runbookId: '../x' }))],
    ['at most 2000', readingOf(...Array(2001).fill(diagnosis()))],
    ['objects', { verdict: verdict() }],
    [
      'does not follow',
      { ...readingOf(), verdict: verdict([], { status: 'unknown' }) },
    ],
  ])('refuses a reading with a fault in %s', async (words, reading) => {
    const { body } = await post(
      'invalid',
      await pushOf('invalid', { reading }),
    ).expect(400);
    expect(body.error.message).toContain(words);
  });

  it('refuses a body that is too large once it is unpacked', async () => {
    const { body } = await post('large')
      .type('json')
      .set('content-encoding', 'gzip')
      .serialize(bytes => bytes)
      .send(gzipSync(`{"a":"${'a'.repeat(17 * 2 ** 20)}"}`))
      .expect(413);
    expect(body.error.message).toContain('16 MiB');
  });

  it('refuses a cluster that calls too often, and no other', async () => {
    const answers = await Promise.all(
      Array.from({ length: 41 }, () =>
        plugin.call('get', '/clusters/eager/push'),
      ),
    );
    const refused = answers.filter(({ status }) => status !== 200);
    expect(refused).toMatchObject([
      { status: 429, headers: { 'retry-after': expect.any(String) } },
    ]);
    await plugin.read('/clusters/user/push');
  });

  it('refuses users', async () => {
    const { status } = await post('user', await pushOf('user')).set(
      'authorization',
      mockCredentials.user.header(),
    );
    expect(status).toBe(403);
  });

  it('refuses what was judged by settings that have changed since', async () => {
    const push = await pushOf('changed');
    plugin.editSettings({ platformNamespaces: ['mesh'] });
    await post('changed', push).expect(409);
    expect(await plugin.read('/clusters/changed/push')).toMatchObject({
      clusterHealth: { platformNamespaces: ['mesh'] },
    });
  });
});

describe('readPush', () => {
  const head = { ticket: 'a', revision: 'a', readingId: 'a' };
  const examples = resolve(__dirname, '../../../../examples/clusters');

  it.each(readdirSync(examples))(
    'takes the reading of %s whole',
    async file => {
      const judged = await judgeInput({ path: resolve(examples, file) }, {});
      const reading = { verdict: judged.verdict, objects: judged.objects };
      const push = JSON.parse(JSON.stringify({ ...head, reading }));
      expect(readPush(push)).toEqual(push);
    },
  );

  it('drops the fields that a reading does not have', () => {
    const reading = readingOf(diagnosis('a', { silenced: { by: 'me' } }));
    expect(readPush({ ...head, reading }).reading).toEqual(
      readingOf(diagnosis('a')),
    );
  });
});
