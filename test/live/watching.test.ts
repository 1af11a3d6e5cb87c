import {
  diagnoseCluster,
  diagnoseInput,
  snapshotCluster,
} from '@cluster-health/engine';
import { Transform } from 'node:stream';
// eslint-disable-next-line @backstage/no-relative-monorepo-imports -- The engine does not export its table of kinds.
import { builtIn } from '../../packages/engine/src/packs';
import {
  csvObject,
  expireLeaderLease,
  failCsv,
  FaultProxy,
  installApi,
  keepRenewing,
  Lab,
  leaseObject,
  leaveCsrPending,
  loopCsv,
  removeApi,
  removeWebhookBackend,
  waitFor,
} from '../lab';
import { covering, HEALTHY, raisedBy } from './__testUtils__/matchers';
import { Observer } from './__testUtils__/Observer';
import { warning } from './__testUtils__/warning';

const SCHEDULER = { namespace: 'kube-system', name: 'kube-scheduler' };
const graces = (graceSeconds, ...ids) => ({
  checks: Object.fromEntries(ids.map(id => [id, { graceSeconds }])),
});

let lab: Lab;
let proxy: FaultProxy;

beforeAll(async () => {
  lab = await Lab.start();
});
beforeEach(async () => {
  proxy = await FaultProxy.start(lab);
});
afterEach(async () => {
  Observer.stopAll();
  jest.restoreAllMocks();
  await proxy.stop();
  await lab.admin.delete(leaseObject(SCHEDULER));
});
afterAll(() => lab?.stop());

function observe(options = {}) {
  return new Observer({ ...lab.connection(), server: proxy.url }, options);
}

/** Hands `look` the view that the packs get. */
function onEachJudgement(look) {
  const pack = builtIn.packs.find(each => each.lookUp);
  const { lookUp } = pack;
  jest.spyOn(pack, 'lookUp').mockImplementation(state => {
    lookUp(state);
    look(state);
  });
}

/** Waits for some rounds of probing, as a measure of time in which nothing else should happen. */
async function probes(count: number) {
  const seen = () =>
    proxy.requests.filter(each => each.path === '/readyz').length;
  const target = seen() + count;
  await waitFor(() => expect(seen()).toBeGreaterThanOrEqual(target));
}

const leaseGets = () =>
  proxy.requests.filter(each => each.path.includes('/leases/'));

it('costs a steady cluster nothing but probes, over one connection, and a renewal is no news', async () => {
  const stopRenewing = await keepRenewing(lab, SCHEDULER, 100);
  const observer = observe({ timings: { behind: 60_000 } });
  await observer.sees(HEALTHY);
  await observer.isSettled();
  const settled = proxy.requests.length;
  await probes(4);
  await stopRenewing();

  const paths = new Set(proxy.requests.slice(settled).map(each => each.path));
  expect(paths).toEqual(
    new Set(['/metrics', '/readyz', '/api/v1/namespaces/kube-system']),
  );
  expect(proxy.network.connections).toBe(1);
  expect(observer.readings).toHaveLength(1);
  expect(
    proxy.requests.filter(
      each =>
        /(?<!access-check\/)pods|secrets|configmaps/.test(each.path) &&
        each.query.get('fieldSelector') !== 'status.phase=Pending',
    ),
  ).toEqual([]);

  observer.watch.stop();
  await waitFor(() => expect(proxy.network.openConnections).toBe(0));
});

it('keeps the time of the last renewal', async () => {
  const observer = observe();
  await observer.sees(HEALTHY);
  const renewedAt = Date.now();
  for (const ago of [3000, 2000, 1000, 0])
    await lab.admin.apply(leaseObject(SCHEDULER, renewedAt - ago));

  let warnings = 0;
  await waitFor(async () => {
    // A renewal brings no reading, but a warning does.
    await lab.admin.apply(warning('default', 'nudge', { count: ++warnings }));
    const { rows } = observer.latest.objects.leases;
    const row = rows.find(each => each.name === SCHEDULER.name);
    expect(Date.parse(row.renewedAt)).toBe(renewedAt);
  });
  await lab.admin.delete(warning('default', 'nudge'));
  expect(leaseGets()).toEqual([]);
});

it('goes on from where a watch ended, without listing again', async () => {
  const observer = observe({ timings: { watch: 1000, behind: 60_000 } });
  await observer.sees(HEALTHY);
  const nodes = () =>
    proxy.requests.filter(each => each.path.endsWith('/nodes'));
  await waitFor(() => expect(nodes().length).toBeGreaterThan(3));
  expect(nodes().filter(each => !each.isWatch)).toHaveLength(1);
  expect(observer.readings).toHaveLength(1);
});

it('lists again after a watch broke, since the server may have been restored', async () => {
  const observer = observe({ timings: { silence: 600_000 } });
  await observer.isSettled();
  const isNodes = each => each.path.endsWith('/nodes');
  proxy.watches.find(isNodes).abort();
  await waitFor(() =>
    expect(proxy.requests.filter(isNodes).map(each => each.isWatch)).toEqual([
      false,
      true,
      false,
      true,
    ]),
  );
});

it('keeps a quiet cluster current with bookmarks, and lists only its Events again', async () => {
  const stopRenewing = await keepRenewing(lab, SCHEDULER, 200);
  const observer = observe({
    timings: { silence: 12_000, behind: 60_000 },
  });
  await observer.sees(HEALTHY);
  await observer.isCurrentAfter(Date.now() + 1000);
  await stopRenewing();
  const lists = plural =>
    proxy.requests.filter(each => !each.isWatch && each.path.endsWith(plural));
  expect(lists('/events').length).toBeGreaterThan(1);
  expect(lists('/nodes')).toHaveLength(1);
  expect(observer.readings).toHaveLength(1);
});

it('notices OLM being installed and removed, and leaves out copied CSVs', async () => {
  const observer = observe();
  await observer.sees({
    ...HEALTHY,
    coverage: covering('ClusterServiceVersion', 'absent'),
  });
  await installApi(lab.admin, 'olm');
  const copy = csvObject({ namespace: 'default', name: 'etcd-operator' });
  await lab.admin.apply({
    ...copy,
    metadata: { ...copy.metadata, labels: { 'olm.copiedFrom': 'operators' } },
  });
  await failCsv(lab);
  const { objects } = await observer.sees({
    incidents: raisedBy('csv-failed'),
    partial: false,
  });
  expect(objects.operators.total).toBe(1);

  await removeApi(lab.admin, 'olm');
  await observer.sees({
    ...HEALTHY,
    coverage: covering('ClusterServiceVersion', 'absent'),
  });
});

it('raises an incident when a grace period runs out, with nothing having changed', async () => {
  const fault = await leaveCsrPending(lab);
  const observer = observe(graces(3, 'csr-pending'));
  expect(
    (await observer.sees({ incidents: raisedBy('csr-pending') })).objects
      .certificateRequests.total,
  ).toBe(1);
  await fault.repair();
  await observer.sees(HEALTHY);
});

it('tells of a finding as soon as it is within its grace period, and when it is gone', async () => {
  const observer = observe();
  await observer.sees(HEALTHY);
  const fault = await leaveCsrPending(lab, 'worker-2');
  await observer.sees({
    ...HEALTHY,
    watching: [expect.objectContaining({ check: 'csr-pending' })],
  });
  await fault.repair();
  await waitFor(() => expect(observer.latest.verdict.watching).toBeUndefined());
});

describe('a lease', () => {
  const options = graces(1, 'leader-lease-expired');

  it('that runs out is confirmed with the API server, and ends with the next renewal', async () => {
    const stopRenewing = await keepRenewing(
      lab,
      { ...SCHEDULER, durationSeconds: 3 },
      200,
    );
    const observer = observe(options);
    await observer.sees(HEALTHY);
    await stopRenewing();
    await observer.sees({ incidents: raisedBy('leader-lease-expired') });
    expect(leaseGets()).not.toEqual([]);

    const stopAgain = await keepRenewing(
      lab,
      { ...SCHEDULER, durationSeconds: 3 },
      200,
    );
    await observer.sees(HEALTHY);
    await stopAgain();
  });

  it('that was abandoned long ago costs no request', async () => {
    await lab.admin.apply(leaseObject(SCHEDULER, Date.now() - 7200_000));
    const observer = observe({ timings: { rejudge: 100 } });
    await observer.sees({ incidents: raisedBy('leader-lease-expired') });
    await probes(1);
    expect(leaseGets()).toEqual([]);
  });

  it('behind a stalled watch pages nobody', async () => {
    const stopRenewing = await keepRenewing(
      lab,
      { ...SCHEDULER, durationSeconds: 4 },
      200,
    );
    const leaseWatches = () =>
      proxy.requests.filter(
        each => each.isWatch && each.path.endsWith('/leases'),
      );
    proxy.spoil(
      each => each === leaseWatches()[0],
      each =>
        each.forward({
          body: new Transform({
            transform: (_chunk, _encoding, done) => done(),
          }),
        }),
    );
    const observer = observe(graces(0, 'leader-lease-expired'));
    await waitFor(() => expect(leaseWatches().length).toBeGreaterThan(1));
    await probes(1);
    await observer.sees(HEALTHY);
    await stopRenewing();
    expect(observer.verdicts.flatMap(each => each.incidents)).toEqual([]);
  });

  it('among many that run out at once is confirmed by a sample', async () => {
    const observer = observe();
    await observer.sees(HEALTHY);
    const leases = Array.from({ length: 60 }, (_, index) =>
      leaseObject({
        namespace: 'default',
        name: `many-${index}`,
        durationSeconds: 4,
      }),
    );
    await Promise.all(leases.map(each => lab.admin.apply(each)));
    await waitFor(() =>
      expect(
        observer.latest.objects.leases.rows.filter(
          each => each.state === 'Expired',
        ),
      ).toHaveLength(60),
    );
    expect(leaseGets().length).toBeLessThan(60);
    await Promise.all(leases.map(each => lab.admin.delete(each)));
  });

  it('that keeps changing hands is seen to', async () => {
    let handovers;
    onEachJudgement(state => {
      handovers = state.leaseHandovers(SCHEDULER.namespace, SCHEDULER.name);
    });
    await lab.admin.apply(leaseObject({ ...SCHEDULER, holder: 'a' }));
    await observe().sees(HEALTHY);
    for (const holder of ['a', '', 'b', 'a'])
      await lab.admin.apply(leaseObject({ ...SCHEDULER, holder }));
    await waitFor(() => expect(handovers).toHaveLength(2));
  });
});

describe('supporting objects', () => {
  const slices = () =>
    proxy.watches.filter(each =>
      each.path.endsWith('/image-policy/endpointslices'),
    );
  const configuration = {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingWebhookConfiguration',
    metadata: { name: 'image-policy' },
  };
  const BROKEN = { incidents: raisedBy('webhook-no-backend') };
  afterEach(() => lab.admin.delete(configuration));

  it('are read before the first verdict, watched, and dropped when no check asks', async () => {
    const fault = await removeWebhookBackend(lab);
    const observer = observe({
      ...graces(0, 'webhook-no-backend'),
      timings: { rejudge: 500 },
    });
    await observer.sees(BROKEN);
    expect(observer.verdicts[0]).toMatchObject({ ...BROKEN, partial: false });
    await fault.repair();
    await observer.sees(HEALTHY);
    await waitFor(() => expect(slices()).toHaveLength(1));

    await lab.admin.delete(configuration);
    await waitFor(() => expect(slices()).toEqual([]));
  });

  it('that are forbidden show in coverage, and are not taken for missing', async () => {
    await removeWebhookBackend(lab);
    proxy.spoil(
      each => /\/(services|endpointslices)$/.test(each.path),
      each => each.refuse(403, 'no'),
    );
    const { verdict } = await observe(graces(0, 'webhook-no-backend')).sees({
      partial: true,
    });
    expect(verdict.incidents).toEqual([]);
    expect(verdict.coverage).toContainEqual(
      expect.objectContaining({
        kind: expect.stringMatching(/Service|Slice/),
        state: 'forbidden',
      }),
    );
  });

  it('give an incident that waits out no second grace period in the next watch', async () => {
    await removeWebhookBackend(lab);
    const options = graces(2, 'webhook-no-backend');
    const { incidents } = (await observe(options).sees(BROKEN)).verdict;
    const successor = observe({ ...options, openIncidents: incidents });
    await successor.sees(BROKEN);
    expect(successor.verdicts[0].incidents).toEqual(incidents);
  });

  it.each(['Pod', 'Service', 'EndpointSlice', 'DaemonSet'])(
    'of kind %s make the cluster unknown while they are forbidden, though nothing points at one',
    async kind => {
      proxy.spoil(
        each => each.path.endsWith(`/${kind.toLowerCase()}s`),
        each => each.refuse(403, 'no'),
      );
      const observer = observe();
      await observer.sees({
        status: 'unknown',
        coverage: covering(kind, 'forbidden'),
      });
      expect(observer.verdicts).not.toContainEqual(
        expect.objectContaining(HEALTHY),
      );
      proxy.mend();
      await observer.sees(HEALTHY);
    },
  );

  /** Has a pack look objects up by name. */
  function ask(lookUp) {
    onEachJudgement(state =>
      lookUp({
        get: (kind, ...name) => state.get(builtIn.find(kind), ...name),
      }),
    );
  }

  it('that the last round asks for show as unread', async () => {
    ask(state => {
      let link = 0;
      while (state.get('Service', `a${link}`, 'default').state === 'missing')
        link++;
    });
    expect(await diagnoseCluster('lab', lab.connection())).toMatchObject({
      status: 'unknown',
      coverage: covering('Service', 'failed', /still being read/),
    });
  });

  it('that are slow to come leave a healthy verdict as it is, but no longer current', async () => {
    ask(state => {
      if (state.get('Lease', SCHEDULER.name, SCHEDULER.namespace).object)
        state.get('Service', 'slow', 'default');
    });
    const observer = observe({
      timings: { patience: 200, silence: 3000 },
    });
    await observer.sees(HEALTHY);
    const held = [];
    proxy.intercept = each =>
      each.path.endsWith('/default/services') && held.push(each) > 0;
    await lab.admin.apply(leaseObject({ ...SCHEDULER, durationSeconds: 3600 }));
    await waitFor(() => expect(held).toHaveLength(1));
    const askedAt = Date.now();
    await waitFor(() =>
      expect(observer.watch.cluster.provedAt()).toBeGreaterThan(askedAt),
    );
    expect(observer.watch.currentAt()).toBeLessThan(askedAt);

    proxy.mend();
    held[0].forward();
    await observer.isCurrentAfter(askedAt);
    for (const verdict of observer.verdicts)
      expect(verdict).toMatchObject(HEALTHY);
  });

  it('beyond those that get a watch are kept current too', async () => {
    ask(state => {
      for (let index = 0; index < 65; index++)
        state.get('EndpointSlice', `a${index}`, 'default');
    });
    const observer = observe({
      timings: { silence: 8000, behind: 60_000 },
    });
    await observer.sees(HEALTHY);
    await observer.isCurrentAfter(Date.now());
    const last = proxy.requests.filter(each =>
      each.query.get('fieldSelector')?.endsWith('=a64'),
    );
    expect(last.length).toBeGreaterThan(1);
    expect(last.filter(each => each.isWatch)).toEqual([]);
  });

  it('are bounded in number, however many a check asks for', async () => {
    ask(state => {
      state.get('EndpointSlice', 'a,b=c', '../..');
      for (let index = 0; index < 1000; index++)
        state.get('EndpointSlice', `a,b=${index}`, 'default');
    });
    await observe().sees({
      status: 'unknown',
      coverage: covering('EndpointSlice', 'failed', /limits are 200/),
    });
    await probes(1);
    expect(
      proxy.requests.filter(
        each => each.path.endsWith('/endpointslices') && !each.isWatch,
      ).length,
    ).toBeLessThanOrEqual(200);
    expect(proxy.watches.length).toBeLessThanOrEqual(80);
  });
});

it('gives the same incidents in one read, in a watch, and from a snapshot', async () => {
  await installApi(lab.admin, 'olm');
  for (const fault of [
    failCsv,
    loopCsv,
    leaveCsrPending,
    expireLeaderLease,
    removeWebhookBackend,
  ])
    await fault(lab);
  const options = graces(0, 'csr-pending', 'webhook-no-backend');
  const incidents = raisedBy(
    'csv-failed',
    'csv-looping',
    'csr-pending',
    'leader-lease-expired',
    'webhook-no-backend',
  );
  const watched = (await observe(options).sees({ incidents })).verdict;

  const snapshot = await snapshotCluster(lab.connection(), options);
  const now = Date.parse(snapshot.clusterHealth.capturedAt);
  const live = await diagnoseCluster('lab', lab.connection(), {
    ...options,
    now,
  });
  const fromFile = await diagnoseInput(
    { path: lab.write('snapshot.json', JSON.stringify(snapshot)), name: 'lab' },
    options,
  );
  expect(live.incidents.map(each => each.title).sort()).toEqual(
    watched.incidents.map(each => each.title).sort(),
  );
  expect(fromFile).toEqual({
    ...live,
    coverage: expect.arrayContaining(live.coverage),
  });
});
