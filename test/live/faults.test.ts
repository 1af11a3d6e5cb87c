import { Transform } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  Authority,
  csvObject,
  failCsv,
  FaultProxy,
  installOperator,
  Lab,
  leaseObject,
  waitFor,
} from '../lab';
import { covering, Observer, raisedBy } from './__testUtils__/Observer';
import { warning } from './__testUtils__/warning';

const isCsvs = exchange => exchange.path.endsWith('/clusterserviceversions');
const isLeases = exchange => exchange.path.endsWith('/leases');
const BROKEN = {
  status: expect.stringMatching(/warning|critical/),
  incidents: raisedBy('csv-failed'),
};
const HEALTHY = { status: 'healthy', partial: false, incidents: [] };

let lab: Lab;
let proxy: FaultProxy;

beforeAll(async () => {
  lab = await Lab.start({ apis: ['olm'] });
  // More than one page of them.
  for (let index = 0; index < 55; index++) {
    await installOperator(lab, {
      namespace: 'operators',
      name: `a-operator-${index}`,
    });
  }
});
beforeEach(async () => {
  proxy = await FaultProxy.start(lab);
});
afterEach(async () => {
  Observer.stopAll();
  await proxy.stop();
});
afterAll(() => lab?.stop());

function observe(options = {}) {
  return new Observer({ ...lab.connection(), server: proxy.url }, options);
}

/** Answers the requests that `when` picks with `how`, and ends the watches among them that are open. */
function spoil(when, how) {
  proxy.intercept = exchange => {
    if (when(exchange)) how(exchange);
    return when(exchange);
  };
  for (const watch of proxy.watches.filter(when)) watch.abort();
}

function mend() {
  proxy.intercept = undefined;
  proxy.network.dropping = false;
}

/** Lets a body through a byte at a time. */
function trickle() {
  return new Transform({
    async transform(chunk, _encoding, done) {
      for (let index = 0; index < chunk.length && !this.destroyed; index++) {
        this.push(chunk.subarray(index, index + 1));
        await sleep(100);
      }
      done();
    },
  });
}

/** Ends a body, in good order, half-way through its first chunk. */
function cutShort() {
  let cut = false;
  return new Transform({
    transform(chunk, _encoding, done) {
      if (!cut) {
        this.push(chunk.subarray(0, chunk.length / 2));
        this.push(null);
      }
      cut = true;
      done();
    },
  });
}

describe('a fault on the way to the whole cluster', () => {
  const everything = () => true;
  const SHORT = { request: 2500, connect: 1500, ping: 300, behind: 2500 };

  it.each([
    [
      'dropped packets',
      /did not answer in time|cannot be reached/,
      () => (proxy.network.dropping = true),
    ],
    [
      '401',
      /rejected the credentials/,
      () => spoil(everything, each => each.refuse(401, 'Unauthorized')),
    ],
    [
      '429',
      /limiting requests/,
      () =>
        spoil(everything, each =>
          each.refuse(429, 'Too many requests', { 'retry-after': '0' }),
        ),
    ],
    [
      '500',
      /answered 500.*\[masked\]/,
      () =>
        spoil(everything, each =>
          each.refuse(
            500,
            `cannot serve ${each.headers.authorization.slice(7)}`,
          ),
        ),
    ],
    [
      'a login page',
      /not Kubernetes JSON/,
      () =>
        spoil(everything, each => each.reply(200, '<html>\nSign in\n</html>')),
    ],
    [
      'a proxy that has lost its route',
      /answered 404/,
      () =>
        spoil(everything, each => each.reply(404, '<html>Not found</html>')),
    ],
  ])(
    '%s is an error, ends no incident, and passes',
    async (_name, message, inject) => {
      const fault = await failCsv(lab);
      const observer = observe({ timings: SHORT });
      const bystander = new Observer(lab.connection());
      await Promise.all([observer.sees(BROKEN), bystander.sees(BROKEN)]);

      inject();
      await observer.seesError(message);
      const frozenAt = observer.watch.currentAt();
      await fault.repair();
      await bystander.sees(HEALTHY);
      expect(observer.watch.currentAt()).toBe(frozenAt);
      for (const verdict of observer.verdicts)
        expect(verdict).toMatchObject(BROKEN);

      mend();
      await observer.sees(HEALTHY);
      expect(observer.watch.currentAt()).toBeGreaterThan(frozenAt);
      expect(bystander.verdicts).toHaveLength(bystander.readings.length);
      expect(JSON.stringify(observer.readings)).not.toContain(
        lab.tokens.reader.slice(-40),
      );
    },
  );

  it('a certificate from another authority is an error, and passes', async () => {
    const observer = observe();
    await observer.sees(HEALTHY);
    proxy.useCertificate(
      await (await Authority.create('stranger')).issue('proxy'),
    );
    proxy.network.cut();
    await observer.seesError(/TLS certificate that is not trusted/);
    proxy.useCertificate(await lab.authority.issue('proxy'));
    expect(
      (await observer.sees(HEALTHY)).objects.operators.total,
    ).toBeGreaterThan(50);
  });

  it('dropped packets are noticed over HTTP/1.1 too', async () => {
    await proxy.stop();
    proxy = await FaultProxy.start(lab, { http2: false });
    const observer = observe({ timings: SHORT });
    await observer.sees(HEALTHY);
    await waitFor(() =>
      expect(proxy.network.openConnections).toBeGreaterThan(10),
    );
    proxy.network.dropping = true;
    await observer.seesError(/did not answer in time|cannot be reached/);
    mend();
    await observer.sees(HEALTHY);
  });

  it('a proxy that holds back the headers of quiet watches is no fault, and hides none', async () => {
    proxy.intercept = exchange => exchange.isWatch;
    const observer = new Observer(
      { ...lab.connection(), server: proxy.url, holdsBackWatchHeaders: true },
      { timings: SHORT },
    );
    const { observedAt } = await observer.sees(HEALTHY);
    await waitFor(() =>
      expect(observer.watch.currentAt()).toBeGreaterThan(
        observedAt + SHORT.request,
      ),
    );
    expect(observer.readings).toHaveLength(1);

    spoil(everything, each => each.isWatch || each.reply(502, 'Bad Gateway'));
    await observer.seesError(/answered 502/);
    mend();
    const fault = await failCsv(lab);
    await observer.sees(BROKEN);
    await fault.repair();
    await observer.sees(HEALTHY);
  });

  it('a restart of the API server is an error, ends no incident, and passes', async () => {
    const fault = await failCsv(lab);
    const observer = new Observer(lab.connection());
    await observer.sees(BROKEN);
    await lab.stopApiServer();
    await observer.seesError(/refused the connection/);
    await lab.startApiServer();
    await observer.sees({ ...BROKEN, partial: false });
    for (const verdict of observer.verdicts)
      expect(verdict).toMatchObject(BROKEN);
    await fault.repair();
    await observer.sees(HEALTHY);
  });
});

describe('a fault on the way to one kind', () => {
  it.each([
    ['403', 'forbidden', /forbidden/, each => each.refuse(403, 'no')],
    [
      '500',
      'failed',
      /answered 500/,
      each => each.refuse(500, 'conversion failed'),
    ],
    [
      'a slow body',
      'failed',
      /too slowly/,
      each => each.forward({ body: trickle() }),
    ],
    [
      'a cut in mid-object',
      'failed',
      /cut short|broke off/,
      each => each.forward({ body: cutShort() }),
    ],
  ])(
    '%s ends no incident, is never healthy, and passes',
    async (_name, state, detail, how) => {
      const fault = await failCsv(lab);
      const observer = observe({ timings: { request: 2500, behind: 1500 } });
      await observer.sees(BROKEN);
      await waitFor(() => expect(proxy.watches.some(isCsvs)).toBe(true));

      spoil(isCsvs, how);
      await fault.repair();
      await observer.sees({
        partial: true,
        coverage: covering('ClusterServiceVersion', state, detail),
      });
      for (const verdict of observer.verdicts)
        expect(verdict).toMatchObject(BROKEN);

      mend();
      await observer.sees(HEALTHY);
    },
  );

  it('is unknown even if the kind is not an essential one', async () => {
    const observer = observe();
    await observer.sees(HEALTHY);
    spoil(
      each => each.path.endsWith('/nodes'),
      each => each.refuse(403, 'no'),
    );
    const { verdict } = await observer.sees({ status: 'unknown' });
    expect(verdict.error).toMatch(
      /Could not keep reading Node\. Access is forbidden/,
    );
  });

  it('after 410 on a watch and on a page, lists again and shows no half of a list', async () => {
    const fault = await failCsv(lab);
    const observer = observe();
    const { total } = (await observer.sees(BROKEN)).objects.operators;
    await waitFor(() => expect(proxy.watches.some(isCsvs)).toBe(true));
    const expired = {
      kind: 'Status',
      code: 410,
      message: 'too old resource version',
    };
    const path = '/apis/operators.coreos.com/v1alpha1/clusterserviceversions';
    const firstPage = JSON.stringify(
      await lab.admin.request('GET', `${path}?limit=50`),
    );
    const pages = () =>
      proxy.requests.filter(each => isCsvs(each) && each.query.has('continue'));

    spoil(isCsvs, each => {
      if (each.isWatch)
        each.reply(
          200,
          `${JSON.stringify({ type: 'ERROR', object: expired })}\n`,
        );
      else if (each.query.has('continue')) each.refuse(410, expired.message);
      else each.reply(200, firstPage);
    });
    await waitFor(() => expect(pages().length).toBeGreaterThan(3));
    await fault.repair();
    mend();

    await observer.sees(HEALTHY);
    const totals = observer.readings.map(each => each.objects.operators.total);
    expect(new Set(totals)).toEqual(new Set([total]));
  });

  it('waits for as long as a 429 asks', async () => {
    const askedAt = [];
    spoil(
      each => isLeases(each) && !each.isWatch,
      each =>
        askedAt.push(Date.now()) === 1
          ? each.refuse(429, 'busy', { 'retry-after': '2' })
          : each.forward(),
    );
    const observer = observe();
    await observer.sees(HEALTHY);
    expect(askedAt[1] - askedAt[0]).toBeGreaterThanOrEqual(1990);
    expect(observer.readings).toHaveLength(1);
  });

  it('keeps an incident that an earlier watch left open until its kind can be read', async () => {
    const fault = await failCsv(lab);
    const { incidents } = (await observe().sees(BROKEN)).verdict;
    Observer.stopAll();
    await fault.repair();

    spoil(isCsvs, each => each.refuse(503, 'starting'));
    const observer = observe({ openIncidents: incidents });
    await observer.sees({ incidents, partial: true });
    mend();
    expect(
      (await observer.sees(HEALTHY)).objects.operators.rows,
    ).toContainEqual(
      expect.objectContaining({
        name: csvObject({ namespace: 'operators', name: 'etcd-operator' })
          .metadata.name,
        state: 'Succeeded',
      }),
    );
  });
});

it('judges by the cluster’s clock when that is ten minutes behind', async () => {
  const clusterNow = () => Date.now() - 600_000;
  const lease = {
    namespace: 'kube-system',
    name: 'kube-scheduler',
    durationSeconds: 120,
  };
  spoil(
    () => true,
    each =>
      each.forward({ headers: { date: new Date(clusterNow()).toUTCString() } }),
  );
  await lab.admin.apply(leaseObject(lease, clusterNow()));
  const observer = observe();
  const { observedAt, objects } = await observer.sees(HEALTHY);
  expect(Math.round((observedAt - Date.parse(objects.asOf)) / 60_000)).toBe(10);

  await lab.admin.apply(leaseObject(lease, clusterNow() - 600_000));
  await observer.sees({ incidents: raisedBy('leader-lease-expired') });
  await lab.admin.delete(leaseObject(lease));
});

it('keeps a bounded share of an event flood, says so, and loses no other event', async () => {
  await lab.admin.apply(
    warning('kube-system', 'the-one-that-matters', {
      reason: 'ProvisioningFailed',
      involvedObject: {
        kind: 'PersistentVolumeClaim',
        namespace: 'kube-system',
        name: 'data',
      },
      count: 50,
      firstTimestamp: new Date(Date.now() - 3600_000),
    }),
  );
  const flood = new Transform({
    transform: (chunk, _encoding, done) => done(null, chunk),
  });
  let flooded = false;
  spoil(
    each => each.isWatch && each.path.endsWith('/events') && !flooded,
    each => each.forward({ body: flood }),
  );
  const observer = observe();
  const before = (
    await observer.sees({ incidents: raisedBy('event-recurring') })
  ).verdict.incidents[0];
  await waitFor(() =>
    expect(proxy.watches.some(each => each.path.endsWith('/events'))).toBe(
      true,
    ),
  );
  flooded = true;

  for (let index = 0; index < 20_000; index++) {
    flood.write(
      `${JSON.stringify({ type: 'ADDED', object: warning('default', `flood-${index}`) })}\n`,
    );
  }
  await lab.admin.apply(
    warning('default', 'last', {
      reason: 'Last',
      lastTimestamp: new Date(Date.now() + 5000),
    }),
  );
  await waitFor(() =>
    expect(observer.latest.objects.events.rows[0].reason).toBe('Last'),
  );

  expect(observer.latest.verdict.coverage).toEqual(
    covering('Event', 'read', /more warnings than the 5000/),
  );
  for (const { objects, verdict } of observer.readings) {
    expect(objects.events.total).toBeLessThanOrEqual(5000);
    expect(verdict.incidents.map(each => each.id)).toContain(before.id);
  }
});
