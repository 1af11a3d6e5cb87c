import { startPlugin } from '../__testUtils__/startPlugin';
import { mockCredentials } from '@backstage/backend-test-utils';
import { once } from 'node:events';
import { request } from 'node:http';
import { eventually } from '../__testUtils__/eventually';

const deniedRequest = JSON.stringify({
  apiVersion: 'certificates.k8s.io/v1',
  kind: 'CertificateSigningRequest',
  metadata: { name: 'csr-1', creationTimestamp: '2026-03-01T10:00:00Z' },
  spec: {
    signerName: 'kubernetes.io/kubelet-serving',
    username: 'system:node:one',
  },
  status: {
    conditions: [
      {
        type: 'Denied',
        status: 'True',
        lastTransitionTime: '2026-03-01T10:00:05Z',
      },
    ],
  },
});

describe('POST /diagnose', () => {
  let plugin;
  const upload = body =>
    plugin
      .call('post', '/diagnose?name=csr.json')
      .type('application/octet-stream')
      .send(body);

  /** An upload of unstated length that stays open. */
  function openUpload(start) {
    const path = '/api/cluster-health/diagnose';
    const sending = request({
      host: '127.0.0.1',
      port: plugin.port,
      method: 'POST',
      path,
    });
    sending.on('error', () => {}).write(start);
    const status = once(sending, 'response').then(
      ([response]) => response.statusCode,
      () => 'cut',
    );
    return { status, cancel: () => sending.destroy() };
  }

  afterEach(() => plugin.stop());

  it('diagnoses a file, with runbook links that carry its names, and stores nothing', async () => {
    plugin = await startPlugin({
      settings: { checks: { 'csr-denied': { graceSeconds: 0 } } },
    });
    const { cluster, markdown } = (await upload(deniedRequest).expect(200))
      .body;
    const link =
      /https:\/\/portal.test\/cluster-health\/runbooks\/csr-denied\?.*value.name=csr-1/;
    expect(cluster).toMatchObject({
      name: 'csr.json',
      incidents: [{ check: 'csr-denied' }],
    });
    expect(cluster.incidents[0].runbook.url).toMatch(link);
    expect(markdown).toContain(
      'https://portal.test/cluster-health/runbooks/csr-denied',
    );
    expect([await plugin.db('clusters'), await plugin.db('incidents')]).toEqual(
      [[], []],
    );
  });

  it('streams a file that is sent as JSON, past the limit of a JSON body', async () => {
    plugin = await startPlugin();
    const list = { kind: 'List', items: [], padding: 'x'.repeat(200_000) };
    const { body } = await plugin
      .call('post', '/diagnose?name=a(1).json')
      .send(list)
      .expect(200);
    expect(body.cluster.name).toBe('a(1).json');
  });

  it('takes a file without a Content-Type', async () => {
    plugin = await startPlugin();
    const response = await fetch(
      `http://127.0.0.1:${plugin.port}/api/cluster-health/diagnose?name=`,
      { method: 'POST', body: Buffer.from(deniedRequest) },
    );
    expect((await response.json()).cluster).toMatchObject({
      name: 'upload',
      coverage: expect.arrayContaining([
        expect.objectContaining({
          kind: 'CertificateSigningRequest',
          state: 'read',
        }),
      ]),
    });
  });

  it('says what is wrong with an empty file, or a form', async () => {
    plugin = await startPlugin();
    const { cluster } = (await upload('').expect(200)).body;
    expect(cluster).toMatchObject({
      status: 'unknown',
      error: expect.stringMatching(/empty/),
    });
    await plugin.call('post', '/diagnose').field('file', 'text').expect(400);
  });

  it('needs its own permission', async () => {
    plugin = await startPlugin();
    expect(
      (await upload('x').set('authorization', mockCredentials.none.header()))
        .status,
    ).toBe(401);
    plugin.policy = name =>
      name === 'cluster-health.diagnose' ? 'DENY' : 'ALLOW';
    expect((await upload('x')).status).toBe(403);
    await plugin.call('get', '/diagnose/limits').expect(403);
  });

  it('refuses what is too large, whether or not its length is stated', async () => {
    plugin = await startPlugin({
      settings: { uploads: { maxMegabytes: 0.01 } },
    });
    await plugin.call('get', '/diagnose/limits').expect({ maxBytes: 10_485 });
    const { body } = await upload('x'.repeat(20_000)).expect(413);
    expect(body.error.message).toContain('clusterHealth.uploads.maxMegabytes');
    const streamed = openUpload('x'.repeat(20_000));
    expect(await streamed.status).toBe(413);
    streamed.cancel();
  });

  it('gives up on an upload that takes too long', async () => {
    plugin = await startPlugin({
      settings: { uploads: { timeoutSeconds: 0.2 } },
    });
    const slow = openUpload('{');
    expect(await slow.status).toBe(422);
    slow.cancel();
  });

  it('runs only so many at once, and frees the place of one that is cancelled', async () => {
    plugin = await startPlugin({ settings: { uploads: { maxConcurrent: 1 } } });
    const both = [openUpload('{'), openUpload('{')];
    expect(await Promise.race(both.map(each => each.status))).toBe(429);
    for (const each of both) each.cancel();
    await eventually(() => upload('').expect(200));
  });
});
