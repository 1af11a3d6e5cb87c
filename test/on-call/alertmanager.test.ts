/* eslint-disable @backstage/no-forbidden-package-imports */
/* eslint jest/expect-expect: ['warn', { assertFunctionNames: ['expect*'] }] */
import { NotifyingFleet } from '@cluster-health/backstage-plugin-cluster-health-backend/src/__testUtils__/NotifyingFleet';
import { MARKUP } from '@cluster-health/backstage-plugin-cluster-health-backend/src/__testUtils__/onCall';
import { diagnosis } from '@cluster-health/backstage-plugin-cluster-health-backend/src/__testUtils__/verdicts';
import { AlertmanagerChannel } from '@cluster-health/backstage-plugin-cluster-health-backend/src/notifications/alertmanager/AlertmanagerChannel';
import { digest } from '@cluster-health/backstage-plugin-cluster-health-backend/src/util/digest';
import { waitFor } from '../lab/waitFor';
import { Alertmanager } from './Alertmanager';
import { serve } from './serve';

const OTHERS = ['b', 'c', 'd', 'e', 'f'];

const order = ({ labels }) => `${labels.severity} ${labels.cluster}`;
const firing = (cluster, severity, state) => ({
  labels: { cluster, severity },
  status: { state },
});

async function expectAlerts(instance, expected) {
  const alerts = await instance.alerts();
  const others = alerts.filter(
    each => each.labels.alertname !== 'ClusterHealthWatchdog',
  );
  others.sort((a, b) => order(a).localeCompare(order(b)));
  expect(others).toMatchObject(expected);
  expect(alerts).toHaveLength(others.length + 1);
}

describe('two real Alertmanagers', () => {
  const pages = [];
  let instances = [];
  let pager;
  let fleet;
  let round;
  let labels;

  const restartBackend = () =>
    (round = fleet.replica(new AlertmanagerChannel(fleet)));
  /** Runs rounds until each instance has these alerts beside the watchdog. */
  const expectFiring = (expected, among = instances) =>
    waitFor(async () => {
      await fleet.heartbeat();
      await round();
      for (const instance of among) await expectAlerts(instance, expected);
    });
  const expectPage = (status, severity) =>
    waitFor(() =>
      expect(pages).toContainEqual(
        expect.objectContaining({ status, labels: { ...labels, severity } }),
      ),
    );

  /** What the pager has heard of a cluster, from both instances. */
  const pagesOf = cluster =>
    pages
      .filter(each => each.labels.cluster === cluster)
      .map(each => each.status);
  const expectPagesOf = (cluster, expected) =>
    waitFor(async () => {
      await fleet.heartbeat();
      await round();
      expect(pagesOf(cluster)).toEqual(expected);
    });
  /** Pages and resolves another cluster, by which time any other news has gone out too. */
  const expectFlush = async cluster => {
    await fleet.report(cluster, [diagnosis()]);
    await expectPagesOf(cluster, ['firing', 'firing']);
    await fleet.report(cluster, []);
    await expectPagesOf(cluster, ['firing', 'firing', 'resolved', 'resolved']);
  };

  beforeAll(async () => {
    pager = await serve((body, _, response) => {
      pages.push(...JSON.parse(body).alerts);
      response.end();
    });
    instances = [
      await Alertmanager.create(pager.url),
      await Alertmanager.create(pager.url),
    ];
    fleet = await NotifyingFleet.create(
      Object.fromEntries([MARKUP, ...OTHERS].map(name => [name, 'sre'])),
      {
        unreadableAfterSeconds: 0,
        alertmanager: {
          urls: instances.map(each => each.url),
          minSeverity: 'warning',
          labels: { portal: 'test' },
          watchdog: true,
        },
      },
    );
    restartBackend();
  });

  afterAll(async () => {
    await Promise.all(instances.map(each => each.stop()));
    pager.stop();
  });

  it('page with the cause, the explanation, the environment and the runbook', async () => {
    await expectFiring([]);
    await fleet.report(MARKUP, [
      diagnosis('x', { severity: 'warning', title: '{{ .Broken }}' }),
    ]);
    const [id] = await fleet.db('incidents').pluck('id');
    labels = {
      alertname: 'ClusterHealthIncident',
      check: 'leader-lease-expired',
      cluster: MARKUP,
      incident: id,
      owner: 'group:default/sre',
      portal: 'test',
      environment: 'production',
      namespace: `${MARKUP}/${id}`,
    };
    const annotations = {
      summary: `${MARKUP}: {{ .Broken }}`,
      description: expect.stringContaining('The lease x has expired.'),
      runbook_url: `https://portal.test/cluster-health/runbooks/leader-lease-expired?incident=${id}`,
    };
    await expectFiring([{ labels, annotations }]);
    await expectPage('firing', 'warning');
  });

  it('keep the labels through a restart and a better guess, and resolve nothing on escalation', async () => {
    restartBackend();
    await fleet.report(MARKUP, [
      diagnosis('node', {
        check: 'node-not-ready',
        fingerprints: ['node', 'x'],
      }),
    ]);
    await expectFiring([
      {
        labels: { ...labels, severity: 'critical' },
        annotations: { summary: expect.stringContaining('Nobody leads node') },
      },
      firing(MARKUP, 'warning', 'suppressed'),
    ]);
    await expectPage('firing', 'critical');
    expect(pages.filter(each => each.status === 'resolved')).toEqual([]);
  });

  it('let a critical incident mute no other, and route by the labels of the first release', async () => {
    const warning = name => diagnosis(name, { severity: 'warning' });
    await fleet.report('b', [warning('x')]);
    await fleet.report('c', [diagnosis('x'), warning('y')]);
    await expectFiring([
      firing(MARKUP, 'critical', 'active'),
      firing('c', 'critical', 'active'),
      firing(MARKUP, 'warning', 'suppressed'),
      { ...firing('b', 'warning', 'active'), receivers: [{ name: 'team' }] },
      firing('c', 'warning', 'active'),
    ]);
    await waitFor(() => expect(pagesOf('b')).toEqual(['firing', 'firing']));
    await fleet.report('b', []);
  });

  it('keep a merged incident firing until the fault is repaired', async () => {
    await fleet.report('c', [diagnosis('x', { fingerprints: ['x', 'y'] })]);
    await expectFiring([
      {},
      {},
      {},
      {
        ...firing('c', 'warning', 'active'),
        annotations: { summary: expect.stringMatching(/^Merged/) },
      },
    ]);
    await fleet.report('c', []);
    await expectFiring([{ labels }, { labels }]);
  });

  it('mute a silenced alert, and tell the pager nothing at either end', async () => {
    const before = pagesOf(MARKUP);
    const end = await fleet.silence(MARKUP);
    await expectFiring([firing(MARKUP, 'critical', 'suppressed'), {}]);
    await expectFlush('d');
    restartBackend();
    await end();
    await expectFiring([firing(MARKUP, 'critical', 'active'), {}]);
    await expectFlush('e');
    expect(pagesOf(MARKUP)).toEqual(before);
  });

  it('resolve the page of a fault that is repaired under a silence', async () => {
    await fleet.report('f', [diagnosis()]);
    await expectPagesOf('f', ['firing', 'firing']);
    const end = await fleet.silence('f');
    await expectFiring([{}, firing('f', 'critical', 'suppressed'), {}]);
    await fleet.report('f', []);
    await expectPagesOf('f', ['firing', 'firing', 'resolved', 'resolved']);
    await end();
  });

  it('are served while one is down, which catches up when it is back', async () => {
    await instances[0].stop();
    await fleet.report(MARKUP, [diagnosis('node', { title: 'Meanwhile' })]);
    const alert = { annotations: { summary: `${MARKUP}: Meanwhile` } };
    await expectFiring([alert, alert], [instances[1]]);
    await waitFor(() =>
      expect(fleet.logger.warn).toHaveBeenCalledWith(
        expect.stringContaining(instances[0].url),
      ),
    );
    await instances[0].start();
    await expectFiring([alert, alert]);
  });

  it('are sent open alerts again, so one that forgot them has them back', async () => {
    const { alertmanager } = fleet.settings.current.notifications;
    alertmanager.resendSeconds = 3;
    const updatedAt = async () => (await instances[1].alerts())[0].updatedAt;
    const before = await updatedAt();
    restartBackend();
    await round();
    await expectFiring([{ labels }, { labels }]);
    await waitFor(async () => {
      await round();
      expect(await updatedAt()).not.toBe(before);
    });
    await instances[1].stop();
    await instances[1].start();
    await expectFiring([{ labels }, { labels }]);
    alertmanager.resendSeconds = 60;
  });

  it('resolve the page', async () => {
    restartBackend();
    await expectFiring([{ labels }, { labels }]);
    pages.length = 0;
    await fleet.report(MARKUP, []);
    await expectFiring([]);
    await expectPage('resolved', 'critical');
  });

  it('resolve both pages of an incident that escalated', async () => {
    const times = (count, status) => Array(count).fill(status);
    await fleet.report('d', [diagnosis('y', { severity: 'warning' })]);
    await expectPagesOf('d', times(2, 'firing'));
    await fleet.report('d', [diagnosis('y')]);
    await expectPagesOf('d', times(4, 'firing'));
    await fleet.report('d', []);
    await expectPagesOf('d', [...times(4, 'firing'), ...times(4, 'resolved')]);
  });

  it('keep an alert of the first release as it is, before its cluster is read, and for an hour', async () => {
    await fleet.report('b', [diagnosis('old')]);
    const [id] = await fleet
      .db('incidents')
      .whereNull('resolved_at')
      .pluck('id');
    const { namespace, environment, ...old } = {
      ...labels,
      cluster: 'b',
      incident: id,
      severity: 'critical',
    };
    const { check } = old;
    await fleet.db('notification_threads').insert({
      channel: 'alertmanager',
      id: digest([id, '*']),
      body: JSON.stringify({
        subject: id,
        recipient: '*',
        check,
        isDigest: false,
        grewAt: 0,
        notices: [{ id, cluster: 'b', check }],
        state: [
          {
            labels: old,
            annotations: {},
            generatorURL: 'https://portal.test',
            startsAt: Date.now(),
          },
        ],
      }),
    });
    restartBackend();
    await round();
    await waitFor(() => expectAlerts(instances[0], [{ labels: old }]));
    await expectFiring([{ annotations: { summary: 'b: Nobody leads old' } }]);
    const alert = (await instances[0].alerts()).find(
      each => each.labels.incident,
    );
    expect(alert.labels).toEqual(old);
    expect(Date.parse(alert.endsAt)).toBeGreaterThan(Date.now() + 3_000_000);
    await fleet.report('b', []);
    await expectFiring([]);
  });

  it('get one alert for a fleet that cannot be read', async () => {
    for (const name of OTHERS)
      await fleet.record(name, { error: 'No answer.' });
    await expectFiring([
      {
        labels: { alertname: 'ClusterHealthFleetUnreadable' },
        annotations: { summary: '5 clusters cannot be read' },
      },
    ]);
    for (const name of OTHERS) await fleet.report(name, []);
    await expectFiring([]);
  });
});
