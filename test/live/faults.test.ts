/* eslint jest/expect-expect: [warn, { assertFunctionNames: [expect, 'survives*'] }] */
import { diagnoseCluster } from '@cluster-health/engine';
import { constants } from 'node:http2';
import { PassThrough } from 'node:stream';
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
import { FaultTrial } from './__testUtils__/FaultTrial';
import {
  covering,
  CSV_FAILED,
  HEALTHY,
  raisedBy,
} from './__testUtils__/matchers';
import { Observer } from './__testUtils__/Observer';
import { cutShort, trickle } from './__testUtils__/spoiledBodies';
import { warning } from './__testUtils__/warning';

const everything = () => true;
const isCsvs = exchange => exchange.path.endsWith('/clusterserviceversions');
const isLeases = exchange => exchange.path.endsWith('/leases');

let lab: Lab;
let otherLab: Lab;
let proxy: FaultProxy;

beforeAll(async () => {
  lab = await Lab.start({ apis: ['olm'] });
  otherLab = await Lab.start({ etcdUrl: lab.etcdUrl });
  lab.onStop(() => otherLab.stop());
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

function beginTrial(timings = {}, server = proxy.url) {
  const connection = { ...lab.connection(), server };
  return FaultTrial.begin({ lab, connection, otherLab, timings });
}

describe('a fault on the way to the whole cluster', () => {
  const SHORT = { request: 2500, connect: 1500, ping: 300, behind: 2500 };

  async function survivesOutage(
    trial,
    message,
    inject,
    mend = () => proxy.mend(),
  ) {
    let frozenAt;
    await trial.survives({
      inject,
      async shows(observer) {
        await observer.seesError(message);
        if (observer === trial.healthy) frozenAt = observer.watch.currentAt();
      },
      meanwhile: async () =>
        expect(trial.healthy.watch.currentAt()).toBe(frozenAt),
      mend,
    });
    await trial.healthy.isCurrentAfter(frozenAt);
    expect(JSON.stringify(trial.broken.readings)).not.toContain(
      lab.tokens.reader.slice(-40),
    );
  }

  it.each([
    [
      'dropped packets',
      /did not answer in time|cannot be reached/,
      () => (proxy.network.dropping = true),
    ],
    [
      '401',
      /rejected the credentials/,
      () => proxy.spoil(everything, each => each.refuse(401, 'Unauthorized')),
    ],
    [
      '429',
      /limiting requests/,
      () =>
        proxy.spoil(everything, each =>
          each.refuse(429, 'Too many requests', { 'retry-after': '0' }),
        ),
    ],
    [
      '500',
      /answered 500.*\[masked\]/,
      () =>
        proxy.spoil(everything, each =>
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
        proxy.spoil(everything, each =>
          each.reply(200, '<html>\nSign in\n</html>'),
        ),
    ],
    [
      'a proxy that has lost its route',
      /answered 404/,
      () =>
        proxy.spoil(everything, each =>
          each.reply(404, '<html>Not found</html>'),
        ),
    ],
  ])('%s is an error, and passes', async (_name, message, inject) => {
    await survivesOutage(await beginTrial(SHORT), message, inject);
  });

  it('a certificate from another authority is an error, and passes', async () => {
    const certifyBy = async authority =>
      proxy.useCertificate(await authority.issue('proxy'));
    await survivesOutage(
      await beginTrial(),
      /TLS certificate that is not trusted/,
      async () => {
        await certifyBy(await Authority.create('stranger'));
        proxy.network.cut();
      },
      () => certifyBy(lab.authority),
    );
  });

  it('dropped packets are noticed over HTTP/1.1 too', async () => {
    await proxy.stop();
    proxy = await FaultProxy.start(lab, { http2: false });
    const trial = await beginTrial(SHORT);
    expect(trial.usual.connections).toBeGreaterThan(10);
    await survivesOutage(
      trial,
      /did not answer in time|cannot be reached/,
      () => (proxy.network.dropping = true),
    );
  });

  it('a proxy that holds back the headers of quiet watches is no fault, and hides none', async () => {
    proxy.intercept = exchange => exchange.isWatch;
    const observer = new Observer(
      { ...lab.connection(), server: proxy.url, holdsBackWatchHeaders: true },
      { timings: { ...SHORT, silence: 4000 } },
    );
    const { observedAt } = await observer.sees(HEALTHY);
    await waitFor(() =>
      expect(observer.watch.currentAt()).toBeGreaterThan(
        observedAt + SHORT.request,
      ),
    );
    expect(observer.readings).toHaveLength(1);

    proxy.spoil(
      everything,
      each => each.isWatch || each.reply(502, 'Bad Gateway'),
    );
    await observer.seesError(/answered 502/);
    proxy.mend();
    const fault = await failCsv(lab);
    await observer.sees(CSV_FAILED);
    await fault.repair();
    await observer.sees(HEALTHY);
  });

  it('a restart of the API server is an error, and passes', async () => {
    // The proxy would answer in its place.
    await survivesOutage(
      await beginTrial({}, lab.server),
      /refused the connection/,
      () => lab.stopApiServer(),
      () => lab.startApiServer(),
    );
  });
});

it.each([
  [
    'GOAWAY',
    stream => stream.session.goaway(constants.NGHTTP2_NO_ERROR, stream.id - 2),
  ],
  [
    'GOAWAY with an error',
    stream => stream.session.goaway(constants.NGHTTP2_INTERNAL_ERROR),
  ],
  ['REFUSED_STREAM', stream => stream.close(constants.NGHTTP2_REFUSED_STREAM)],
  ['a cut connection', () => proxy.network.cut()],
])('one reading loses no kind to %s', async (_name, turnAway) => {
  const isFirst = each => each === proxy.requests.find(isLeases);
  proxy.spoil(isFirst, each => turnAway(each.stream));
  const connection = { ...lab.connection(), server: proxy.url };
  const checks = { 'etcd-slow': { enabled: false } };
  expect(await diagnoseCluster('lab', connection, { checks })).toMatchObject(
    HEALTHY,
  );
  expect(proxy.requests.filter(isLeases)).toHaveLength(2);
});

describe('a fault on the way to one kind', () => {
  const survivesLossOfCsvs = (trial, coverage, how) =>
    trial.survives({
      inject: () => proxy.spoil(isCsvs, how),
      shows: observer =>
        observer.sees({
          partial: true,
          coverage: covering('ClusterServiceVersion', ...coverage),
        }),
      mend: () => proxy.mend(),
    });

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
  ])('%s shows in coverage, and passes', async (_name, state, detail, how) => {
    const trial = await beginTrial({ request: 2500, behind: 1500 });
    await survivesLossOfCsvs(trial, [state, detail], how);
  });

  it('is unknown once a kind that was read is forbidden', async () => {
    const observer = observe();
    await observer.sees(HEALTHY);
    proxy.spoil(
      each => each.path.endsWith('/nodes'),
      each => each.refuse(403, 'no'),
    );
    const { verdict } = await observer.sees({ status: 'unknown' });
    expect(verdict.error).toMatch(/Could not read Node\. Access is forbidden/);
  });

  it('after 410 on a watch and on a page, lists again and shows no half of a list', async () => {
    const trial = await beginTrial();
    const { total } = trial.broken.latest.objects.operators;
    const expired = {
      kind: 'Status',
      code: 410,
      message: 'too old resource version',
    };
    const path = '/apis/operators.coreos.com/v1alpha1/clusterserviceversions';
    const firstPage = JSON.stringify(
      await lab.admin.request('GET', `${path}?limit=50`),
    );

    await survivesLossOfCsvs(trial, ['failed', /410/], each => {
      if (each.isWatch)
        each.reply(
          200,
          `${JSON.stringify({ type: 'ERROR', object: expired })}\n`,
        );
      else if (each.query.has('continue')) each.refuse(410, expired.message);
      else each.reply(200, firstPage);
    });
    const pages = proxy.requests.filter(
      each => isCsvs(each) && each.query.has('continue'),
    );
    expect(pages.length).toBeGreaterThan(3);
    const totals = trial.broken.readings.map(
      each => each.objects.operators.total,
    );
    expect(new Set(totals)).toEqual(new Set([total, total + 1]));
  });

  it('waits for as long as a 429 asks', async () => {
    const askedAt = [];
    proxy.spoil(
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
    const { incidents } = (await observe().sees(CSV_FAILED)).verdict;
    Observer.stopAll();
    await fault.repair();

    proxy.spoil(isCsvs, each => each.refuse(503, 'starting'));
    const observer = observe({ openIncidents: incidents });
    await observer.sees({ incidents, partial: true });
    proxy.mend();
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

it.each([
  ['behind', -10],
  ['ahead', 10],
])(
  'judges by the cluster’s clock when that is ten minutes %s',
  async (_name, minutes) => {
    let skewMs = 0;
    const clusterNow = () => Date.now() + skewMs;
    // Read when an answer comes, so that a slow one does not bring the old time back.
    const headers = {
      get date() {
        return new Date(clusterNow()).toUTCString();
      },
    };
    const setClock = ms => {
      skewMs = ms;
      proxy.spoil(everything, each => each.forward({ headers }));
    };
    setClock(0);
    // To the nearest ten, since what was observed last may be a minute older.
    const minutesAhead = ({ latest }) =>
      10 *
      Math.round(
        (Date.parse(latest.objects.asOf) - latest.observedAt) / 600_000,
      );
    const lease = {
      namespace: 'kube-system',
      name: 'kube-scheduler',
      durationSeconds: 120,
    };
    // The watches that the lease's incident opens are kept until the next routine judgement.
    const trial = await beginTrial({ rejudge: 1000 });
    const { healthy, bystander } = trial;

    const skewedAt = Date.now();
    setClock(minutes * 60_000);
    await healthy.isCurrentAfter(skewedAt);
    await lab.admin.apply(leaseObject(lease, clusterNow()));
    await waitFor(() =>
      expect(healthy.latest.objects.leases.rows).toContainEqual(
        expect.objectContaining({ name: lease.name }),
      ),
    );
    expect(minutesAhead(healthy)).toBe(minutes);
    expect(healthy.verdicts.flatMap(each => each.incidents)).toEqual([]);

    await lab.admin.apply(leaseObject(lease, clusterNow() - 600_000));
    await healthy.sees({ incidents: raisedBy('leader-lease-expired') });
    await trial.leavesOtherClusterAlone();
    expect(Math.abs(minutesAhead(bystander))).toBe(0);
    await trial.staysBounded();

    await lab.admin.delete(leaseObject(lease));
    const mendedAt = Date.now();
    setClock(0);
    await healthy.isCurrentAfter(mendedAt);
    await trial.recovers();
    expect(Math.abs(minutesAhead(trial.broken))).toBe(0);
  },
);

it('keeps a bounded share of an event flood, says so, and loses no other event', async () => {
  const isEvents = exchange => exchange.path.endsWith('/events');
  const streams = [];
  proxy.spoil(
    each => each.isWatch && isEvents(each),
    each => {
      streams.push(new PassThrough());
      each.forward({ body: streams.at(-1) });
    },
  );
  // `rejudge` bounds how long the tables may lag, which otherwise grows with the cost of judging a flood.
  const trial = await beginTrial({ silence: 600_000, rejudge: 1000 });
  const { broken, healthy } = trial;
  const matters = warning('kube-system', 'the-one-that-matters', {
    reason: 'ProvisioningFailed',
    involvedObject: {
      kind: 'PersistentVolumeClaim',
      namespace: 'kube-system',
      name: 'data',
    },
    count: 50,
    firstTimestamp: new Date(Date.now() - 3600_000),
  });
  await lab.admin.apply(matters);
  const [{ id }] = (
    await healthy.sees({ incidents: raisedBy('event-recurring') })
  ).verdict.incidents;
  const raisedAt = healthy.readings.length - 1;

  /** Resolves once the watches have got through it. */
  async function flood(reason) {
    const events = Array.from({ length: 13_000 }, (_, index) =>
      warning('default', `${reason}-${index}`),
    );
    events.push(
      warning('default', reason, {
        reason,
        lastTimestamp: new Date(Date.now() + 5000),
      }),
    );
    const lines = events.map(
      object => `${JSON.stringify({ type: 'ADDED', object })}\n`,
    );
    for (const stream of streams) stream.write(lines.join(''));
    for (const observer of [broken, healthy]) {
      await waitFor(() =>
        expect(observer.latest.objects.events.rows).toContainEqual(
          expect.objectContaining({ reason }),
        ),
      );
    }
  }
  await flood('First');
  const { bytes } = broken.footprint;
  await Promise.all([
    flood('Second'),
    flood('Third'),
    trial.leavesOtherClusterAlone(),
  ]);
  await trial.staysBounded({ bytes: 1.5 * bytes });

  expect(healthy.latest.verdict.coverage).toEqual(
    covering('Event', 'read', /more warnings than the 12500/),
  );
  for (const { objects, verdict } of healthy.readings.slice(raisedAt)) {
    expect(objects.events.total).toBeLessThanOrEqual(12_500);
    expect(verdict.incidents.map(each => each.id)).toContain(id);
  }

  // The API server never had the flood, so a new list is as if it had expired.
  await lab.admin.delete(matters);
  proxy.spoil(
    each => each.isWatch && isEvents(each),
    each => each.refuse(410, 'too old resource version'),
  );
  for (const observer of [broken, healthy])
    await waitFor(() => expect(observer.latest.objects.events.total).toBe(0));
  proxy.mend();
  await trial.recovers();
});
