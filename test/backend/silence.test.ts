/* eslint jest/expect-expect: [warn, { assertFunctionNames: [expect, 'cardsShow', 'untilSeen'] }] */
import { watchCluster } from '@cluster-health/engine';
import { Transform } from 'node:stream';
// eslint-disable-next-line @backstage/no-relative-monorepo-imports -- The engine does not export its table of kinds.
import { builtIn } from '../../packages/engine/src/packs';
import {
  backUpEtcd,
  expireLeaderLease,
  failCsv,
  FaultProxy,
  Lab,
  leaveCsrPending,
  waitFor,
} from '../lab';
import { warning } from '../live/__testUtils__/warning';
import { ApiPortal } from './ApiPortal';

const STALE_SECONDS = 24;
const PATIENCE_MS = 180_000;
const ROUTES = ['direct', 'proxied'];

let lab: Lab;
let proxy: FaultProxy;
let backend: ApiPortal;
/** Picks the watches that pass nothing on, but for their headers and their end. */
let isMute = _exchange => false;

beforeAll(async () => {
  lab = await Lab.start({ apis: ['olm', 'olmV1', 'openshift'] });
  proxy = await FaultProxy.start(lab);
  proxy.intercept = exchange => {
    exchange.headers.authorization = `Bearer ${lab.tokens.reader}`;
    if (!exchange.isWatch) return false;
    let mute = false;
    const transform = (chunk, _encoding, done) => {
      mute ||= isMute(exchange);
      done(null, mute ? undefined : chunk);
    };
    exchange.forward({ body: new Transform({ transform }) });
    return true;
  };
  const clusters = [
    {
      name: 'direct',
      authProvider: 'serviceAccount',
      serviceAccountToken: lab.tokens.reader,
    },
    // Read through the Kubernetes plugin's proxy.
    { name: 'proxied', authProvider: 'aws' },
  ].map(each => ({ ...each, url: proxy.url, caData: lab.connection().caData }));
  backend = await ApiPortal.start({
    // With static keys, signing a token needs no network.
    env: { AWS_EC2_METADATA_DISABLED: 'true' },
    config: {
      aws: {
        mainAccount: { accessKeyId: 'AKIDEXAMPLE', secretAccessKey: 'key' },
      },
      kubernetes: {
        serviceLocatorMethod: { type: 'multiTenant' },
        clusterLocatorMethods: [{ type: 'config', clusters }],
      },
      clusterHealth: {
        staleAfterSeconds: STALE_SECONDS,
        // On a busy machine, etcd really is slow.
        checks: { 'etcd-slow': { enabled: false } },
      },
    },
  });
}, 400_000);

afterEach(() => {
  isMute = () => false;
});

afterAll(async () => {
  await backend?.portal.stop();
  await proxy?.stop();
  await lab?.stop();
});

/** Waits until `look` finds nothing missing. Whatever it calls a lie meanwhile fails the test. */
async function untilSeen(look) {
  const lies = new Set();
  await waitFor(
    async () => expect(await look(lie => lies.add(lie))).toEqual([]),
    PATIENCE_MS,
  );
  expect([...lies]).toEqual([]);
}

/** Until they show exactly the incidents of `checks`, cards may be healthy only by what they observed before now. */
async function cardsShow(...checks) {
  const since = Date.now();
  await untilSeen(async lie => {
    const askedAt = Date.now();
    const cards = await backend.clusters();
    return ROUTES.filter(route => {
      const { status, stale, observedAt, incidents } = cards.find(
        each => each.name === route,
      );
      const late =
        Date.parse(observedAt) > since ||
        askedAt > since + STALE_SECONDS * 1000;
      if (checks.length && status === 'healthy' && late)
        lie(`${route} is healthy as of ${observedAt}`);
      const shown = incidents.map(each => each.check).sort();
      return stale || status === 'unknown' || `${shown}` !== `${checks.sort()}`;
    });
  });
}

it('a card is right or unknown after etcd is restored to an older version', async () => {
  const backup = await backUpEtcd(lab);
  await Promise.all(
    Array.from({ length: 200 }, (_, index) =>
      lab.admin.apply({
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: { namespace: 'default', name: `later-${index}` },
      }),
    ),
  );
  await cardsShow();
  const version = async () =>
    Number(
      (await lab.admin.request('GET', '/api/v1/nodes')).metadata
        .resourceVersion,
    );
  const before = await version();

  await backup.restore();
  const faults = [await failCsv(lab), await expireLeaderLease(lab)];
  await cardsShow('csv-failed', 'leader-lease-expired');
  expect(await version()).toBeLessThan(before);
  for (const fault of faults) await fault.repair();
  await cardsShow();
}, 400_000);

it('a card is right or unknown while the watch on Events is mute', async () => {
  await cardsShow();
  isMute = ({ path }) => path.endsWith('/events');
  const event = warning('kube-system', 'data', {
    reason: 'ProvisioningFailed',
    involvedObject: {
      kind: 'PersistentVolumeClaim',
      namespace: 'kube-system',
      name: 'data',
    },
    count: 50,
    firstTimestamp: new Date(Date.now() - 3600_000),
  });
  await lab.admin.apply(event);
  await cardsShow('event-recurring');
  await lab.admin.delete(event);
}, 400_000);

describe('with the watches on some kinds mute', () => {
  const kinds = [
    ...builtIn.kinds
      .filter(each => each.read === 'watch')
      .map(each => each.kind),
    'EndpointSlice',
    'Deployment',
    'Pod',
  ];
  const labels = { app: 'marker' };
  const podSpec = { containers: [{ name: 'main', image: 'example.com/main' }] };
  const FIELDS = {
    Event: warning('kube-system', 'marker'),
    APIService: {
      metadata: { name: 'v1.marker.example.com' },
      spec: {
        group: 'marker.example.com',
        version: 'v1',
        groupPriorityMinimum: 1,
        versionPriority: 1,
      },
    },
    EndpointSlice: { addressType: 'IPv4', endpoints: [] },
    IngressClass: { spec: { controller: 'example.com/marker' } },
    Pod: { spec: podSpec },
    StorageClass: { provisioner: 'kubernetes.io/no-provisioner' },
    Deployment: {
      spec: {
        replicas: 0,
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: podSpec },
      },
    },
  };

  function createMarker(kind) {
    if (kind === 'CertificateSigningRequest')
      return leaveCsrPending(lab, 'marker');
    const { group, version, namespaced } = builtIn.find(kind);
    return lab.admin.apply({
      apiVersion: group ? `${group}/${version}` : version,
      kind,
      metadata: {
        name: 'marker',
        ...(namespaced && { namespace: 'kube-system' }),
      },
      ...FIELDS[kind],
    });
  }

  const markerCheck = {
    id: 'marker',
    subject: 'workloads',
    graceSeconds: 0,
    run: state =>
      kinds
        .flatMap(
          kind =>
            state.list(
              kind,
              builtIn.find(kind).namespaced ? { namespace: 'kube-system' } : {},
            ).items,
        )
        .filter(each => each.metadata.name.includes('marker'))
        .map(({ kind }) => ({
          object: { kind, name: 'seen' },
          severity: 'warning',
          title: 'Marker',
          explanation: '',
          evidence: [],
        })),
  };

  function beginTrial(route, mute) {
    const headers = {
      'x-mute': mute.map(kind => builtIn.find(kind).plural).join(),
    };
    const connection =
      route === 'direct'
        ? { ...lab.connection(), server: proxy.url, headers }
        : {
            server: `${backend.portal.url.replace('localhost', '127.0.0.1')}/api/kubernetes/proxy`,
            headers: { ...headers, 'Backstage-Kubernetes-Cluster': route },
            holdsBackWatchHeaders: true,
            credentials: async () => ({ token: backend.token }),
          };
    const trial = { route, mute, verdict: undefined };
    const watch = watchCluster(
      connection,
      { staleAfterSeconds: 2 * STALE_SECONDS, extraChecks: [markerCheck] },
      reading => (trial.verdict = reading.verdict ?? trial.verdict),
    );
    return Object.assign(trial, { watch });
  }

  it('no verdict is called current until it has the change of each, which it gets', async () => {
    isMute = ({ path, headers }) =>
      Boolean(headers['x-mute']?.split(',').includes(path.split('/').at(-1)));
    // Each kind is mute in one trial on each route, while the other half of them work.
    const trials = ROUTES.flatMap(route =>
      [0, 1].map(half =>
        beginTrial(
          route,
          kinds.filter((_, index) => index % 2 === half),
        ),
      ),
    );
    try {
      await waitFor(
        () => trials.forEach(each => expect(each.verdict?.partial).toBe(false)),
        PATIENCE_MS,
      );
      const changedAt = {};
      for (const kind of kinds) {
        await createMarker(kind);
        changedAt[kind] = Date.now();
      }

      await untilSeen(lie =>
        trials.flatMap(({ route, mute, verdict, watch }) => {
          const unseen = mute.filter(
            kind =>
              !verdict.incidents.some(
                ({ check, cause }) => check === 'marker' && cause.kind === kind,
              ),
          );
          for (const kind of unseen)
            if (watch.currentAt() > changedAt[kind]) lie(`${kind}, ${route}`);
          return unseen.map(kind => `${kind}, ${route}`);
        }),
      );
    } finally {
      for (const { watch } of trials) watch.stop();
    }
  }, 600_000);
});
