import { KubeObject, Lab, leaseObject, waitFor } from '../lab';
import { ApiReader } from './__testUtils__/ApiReader';
import { Simulator, TYPICAL_CLUSTER } from '.';

const LEASES = '/apis/coordination.k8s.io/v1';

function lease(
  namespace: string,
  name: string,
  labels = {},
  holder = 'first',
): KubeObject {
  const object = leaseObject({ namespace, name, holder });
  return { ...object, metadata: { ...object.metadata, labels } };
}

async function realServer() {
  const lab = await Lab.start();
  const reader = new ApiReader({
    ...lab.connection(),
    token: lab.tokens.reader,
  });
  return {
    reader,
    async put(...objects: KubeObject[]) {
      await lab.admin.ensureNamespace(objects[0].metadata.namespace);
      await lab.admin.apply(...objects);
    },
    delete: object => lab.admin.delete(object),
    async forget(version) {
      const revision = String(Number(version) + 1);
      await fetch(`${lab.etcdUrl}/v3/kv/compaction`, {
        method: 'POST',
        body: JSON.stringify({ revision, physical: true }),
      });
      // Its cache begins anew.
      await lab.stopApiServer();
      await lab.startApiServer();
    },
    stop: () => lab.stop(),
  };
}

async function simulatedServer() {
  const simulator = await Simulator.start({
    clusters: 1,
    size: TYPICAL_CLUSTER,
  });
  const [{ name, server, caData, user }] = simulator.contexts;
  return {
    reader: new ApiReader({ server, caData, token: user.token }),
    async put(...objects: KubeObject[]) {
      for (const object of objects) await simulator.put(name, object);
    },
    delete: object => simulator.delete(name, object),
    forget: () => simulator.compact(name),
    stop: () => simulator.stop(),
  };
}

describe.each([
  ['a real API server', realServer],
  ['the simulator', simulatedServer],
])('%s', (_, start) => {
  let server;
  let reader: ApiReader;
  const leasesIn = (namespace: string) =>
    `${LEASES}/namespaces/${namespace}/leases`;
  const namesOf = list => list.items.map(each => each.metadata.name);
  const changesOf = events =>
    events.map(({ type, object }) => `${type} ${object.metadata.name}`);

  /** The real server's cache may be a moment behind its writes. */
  const cached = (path: string, count: number) =>
    waitFor(async () => {
      const answer = await reader.get(path, {
        resourceVersion: '0',
        limit: '1',
      });
      expect(answer.body.items).toHaveLength(count);
      return answer;
    });

  beforeAll(async () => {
    server = await start();
    reader = server.reader;
  }, 300_000);

  afterAll(() => server?.stop());

  it('pages through the list as it was at the first page', async () => {
    const path = leasesIn('paging');
    await server.put(
      ...['a', 'b', 'c', 'd', 'e'].map(name => lease('paging', name)),
    );
    const first = (await reader.get(path, { limit: '2' })).body;
    await server.put(lease('paging', 'c', {}, 'second'), lease('paging', 'f'));
    await server.delete(lease('paging', 'd'));
    const second = (
      await reader.get(path, { limit: '2', continue: first.metadata.continue })
    ).body;
    const third = (
      await reader.get(path, { limit: '2', continue: second.metadata.continue })
    ).body;

    expect(first).toMatchObject({
      kind: 'LeaseList',
      apiVersion: 'coordination.k8s.io/v1',
    });
    expect([first, second, third].map(namesOf)).toEqual([
      ['a', 'b'],
      ['c', 'd'],
      ['e'],
    ]);
    expect(second.items[0].spec.holderIdentity).toBe('first');
    expect(third.metadata).toEqual({
      resourceVersion: first.metadata.resourceVersion,
    });
    expect(Object.keys(first.items[0])).toEqual(['metadata', 'spec']);
    expect(first.items[0].metadata.managedFields).toHaveLength(1);
    expect(namesOf((await reader.get(path)).body)).toEqual([
      'a',
      'b',
      'c',
      'e',
      'f',
    ]);
  });

  it('ignores the limit when any version will do', async () => {
    await server.put(lease('cached', 'a'), lease('cached', 'b'));
    expect(
      (await cached(leasesIn('cached'), 2)).body.metadata.continue,
    ).toBeUndefined();
  });

  it('selects by label and by field', async () => {
    await server.put(
      lease('selecting', 'copy', { from: 'x', tier: 'a' }),
      lease('selecting', 'own', { tier: 'a' }),
      lease('selecting', 'plain'),
    );
    const select = async (query, path = leasesIn('selecting')) =>
      namesOf((await reader.get(path, query)).body);

    expect(await select({ labelSelector: '!from' })).toEqual(['own', 'plain']);
    expect(await select({ labelSelector: 'tier' })).toEqual(['copy', 'own']);
    expect(await select({ labelSelector: 'tier=a,from!=x' })).toEqual(['own']);
    expect(
      await select(
        { fieldSelector: 'metadata.name=plain' },
        `${LEASES}/leases`,
      ),
    ).toEqual(['plain']);
    expect(await select({ fieldSelector: 'metadata.name=a\\,b' })).toEqual([]);
  });

  it('selects events by type', async () => {
    const event = (name, type) => ({
      apiVersion: 'v1',
      kind: 'Event',
      metadata: { namespace: 'events', name },
      involvedObject: { kind: 'Pod', namespace: 'events', name: 'web' },
      type,
    });
    await server.put(event('pulled', 'Normal'), event('unhealthy', 'Warning'));
    const { body } = await reader.get('/api/v1/namespaces/events/events', {
      fieldSelector: 'type=Warning',
    });
    expect(namesOf(body)).toEqual(['unhealthy']);
  });

  it('compresses only a long list', async () => {
    const long = lease('long', 'a', {}, 'x'.repeat(200_000));
    await server.put(long);
    await server.put(lease('short', 'a'));
    const { headers, body } = await reader.get(leasesIn('long'));

    expect(headers['content-encoding']).toBe('gzip');
    expect(body.items[0].spec).toEqual(long.spec);
    expect(
      (await reader.get(leasesIn('short'))).headers['content-encoding'],
    ).toBeUndefined();
  });

  it('replays what a watch has missed, and then follows changes in order', async () => {
    const path = leasesIn('watching');
    await server.put(lease('watching', 'old'));
    const { resourceVersion } = (await reader.get(path)).body.metadata;
    await server.put(lease('watching', 'new'));
    const watch = await reader.watch(path, { resourceVersion });
    await server.put(lease('watching', 'old', {}, 'second'));
    await server.delete(lease('watching', 'new'));
    const events = await watch.take(3);

    expect(changesOf(events)).toEqual([
      'ADDED new',
      'MODIFIED old',
      'DELETED new',
    ]);
    expect(events[1].object).toMatchObject({
      kind: 'Lease',
      spec: { holderIdentity: 'second' },
    });
    // The engine's quick way with renewals rests on this order.
    expect(JSON.stringify(events[1])).toMatch(
      /^{"type":"MODIFIED","object":{"kind":"Lease","apiVersion":"[^"]+","metadata":{"name":"old","namespace":"watching","uid":"[^"]+","resourceVersion":"\d+".*"spec":{[^{]*$/,
    );
    const versions = [
      resourceVersion,
      ...events.map(each => each.object.metadata.resourceVersion),
    ].map(Number);
    expect(versions).toEqual([...new Set(versions)].sort((a, b) => a - b));
  });

  it('adds and deletes an object that enters and leaves the selection', async () => {
    const path = leasesIn('moving');
    await server.put(
      lease('moving', 'inside'),
      lease('moving', 'outside', { from: 'x' }),
    );
    const watch = await reader.watch(path, { labelSelector: '!from' });
    await server.put(
      lease('moving', 'outside', { from: 'y' }),
      lease('moving', 'outside'),
      lease('moving', 'inside', { from: 'x' }),
    );
    expect(changesOf(await watch.take(3))).toEqual([
      'ADDED inside',
      'ADDED outside',
      'DELETED inside',
    ]);
  });

  it('sends a bookmark before it ends a watch, if asked to', async () => {
    const path = leasesIn('quiet');
    const { resourceVersion } = (await reader.get(path)).body.metadata;
    const watch = allowWatchBookmarks =>
      reader.watch(path, {
        resourceVersion,
        timeoutSeconds: '5',
        allowWatchBookmarks,
      });

    // A server that is short of CPU may miss its moment for the bookmark.
    await waitFor(async () => {
      const watches = await Promise.all([watch('true'), watch('false')]);
      // A watch gets a bookmark only if something was written after it began.
      await server.put(lease('elsewhere', 'a'));
      const [asked, unasked] = await Promise.all(
        watches.map(each => each.take(Infinity)),
      );
      expect(unasked).toEqual([]);
      expect(asked.at(-1)).toMatchObject({
        type: 'BOOKMARK',
        object: { kind: 'Lease' },
      });
      expect(
        Number(asked.at(-1).object.metadata.resourceVersion),
      ).toBeGreaterThan(Number(resourceVersion));
    });
  });

  it('answers single objects, missing ones, absent APIs and strangers', async () => {
    expect(
      (await reader.get('/api/v1/namespaces/kube-system')).body,
    ).toMatchObject({ kind: 'Namespace', metadata: { name: 'kube-system' } });
    expect(await reader.get(`${leasesIn('default')}/none`)).toMatchObject({
      status: 404,
      body: { kind: 'Status', reason: 'NotFound' },
    });
    expect(
      await reader.get('/apis/olm.operatorframework.io/v1/clustercatalogs'),
    ).toMatchObject({ status: 404, body: '404 page not found\n' });
    expect(await reader.get('/readyz', { verbose: '' })).toMatchObject({
      headers: { date: expect.any(String) },
      body: expect.stringContaining('[+]etcd ok\n'),
    });
    expect(
      await reader.withToken('wrong').get(leasesIn('default')),
    ).toMatchObject({ status: 401, body: { reason: 'Unauthorized' } });
  });

  it('zips its metrics, which say when it started', async () => {
    const { headers, body } = await reader.get('/metrics');
    expect(headers['content-encoding']).toBe('gzip');
    expect(/^process_start_time_seconds \S+\n/m.test(body)).toBe(true);
  });

  it('answers 410 to a page and a watch from a forgotten version', async () => {
    const path = leasesIn('forgetting');
    await server.put(lease('forgetting', 'a'), lease('forgetting', 'b'));
    const { metadata } = (await reader.get(path, { limit: '1' })).body;
    await server.put(lease('forgetting', 'c'), lease('forgetting', 'd'));
    await server.forget(metadata.resourceVersion);
    await cached(path, 4);
    const expired = { kind: 'Status', code: 410, reason: 'Expired' };

    expect(
      await reader.get(path, { limit: '1', continue: metadata.continue }),
    ).toMatchObject({ status: 410, body: expired });
    const watch = await reader.watch(path, {
      resourceVersion: metadata.resourceVersion,
    });
    expect(await watch.take(Infinity)).toMatchObject([
      { type: 'ERROR', object: expired },
    ]);
  }, 300_000);
});
