/* eslint-disable @backstage/no-forbidden-package-imports */
/* eslint jest/expect-expect: ['warn', { assertFunctionNames: ['expect*'] }] */
import { NotifyingFleet } from '@cluster-health/backstage-plugin-cluster-health-backend/src/__testUtils__/NotifyingFleet';
import { MARKUP } from '@cluster-health/backstage-plugin-cluster-health-backend/src/__testUtils__/onCall';
import { diagnosis } from '@cluster-health/backstage-plugin-cluster-health-backend/src/__testUtils__/verdicts';
import { AlertmanagerChannel } from '@cluster-health/backstage-plugin-cluster-health-backend/src/notifications/alertmanager/AlertmanagerChannel';
import { waitFor } from '../lab/waitFor';
import { Alertmanager } from './Alertmanager';
import { serve } from './serve';

const OTHERS = ['b', 'c', 'd', 'e', 'f'];

async function expectAlerts(instance, expected) {
  const alerts = await instance.alerts();
  const others = alerts.filter(
    each => each.labels.alertname !== 'ClusterHealthWatchdog',
  );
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
    (round = fleet.replica(
      new AlertmanagerChannel(fleet.links.portal, fleet.logger),
    ));
  /** Runs rounds until each instance has these alerts beside the watchdog. */
  const expectFiring = (expected, among = instances) =>
    waitFor(async () => {
      await round();
      for (const instance of among) await expectAlerts(instance, expected);
    });
  const expectPage = (status, severity) =>
    waitFor(() =>
      expect(pages).toContainEqual(
        expect.objectContaining({ status, labels: { ...labels, severity } }),
      ),
    );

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

  it('page with the cause and the runbook', async () => {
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
    };
    const annotations = {
      summary: `${MARKUP}: {{ .Broken }}`,
      runbook_url: `https://portal.test/cluster-health/runbooks/leader-lease-expired?incident=${id}`,
    };
    await expectFiring([{ labels, annotations }]);
    await expectPage('firing', 'warning');
  });

  it('keep the labels through a restart and a better guess, and end the old alert on escalation', async () => {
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
    ]);
    await expectPage('firing', 'critical');
    await expectPage('resolved', 'warning');
  });

  it('lose a silenced alert, and get it back afterwards', async () => {
    const end = await fleet.silence(MARKUP);
    await expectFiring([]);
    await end();
    await expectFiring([{ labels }]);
  });

  it('are served while one is down, which catches up when it is back', async () => {
    await instances[0].stop();
    await fleet.report(MARKUP, [diagnosis('node', { title: 'Meanwhile' })]);
    const alert = { annotations: { summary: `${MARKUP}: Meanwhile` } };
    await expectFiring([alert], [instances[1]]);
    await waitFor(() =>
      expect(fleet.logger.warn).toHaveBeenCalledWith(
        expect.stringContaining(instances[0].url),
      ),
    );
    await instances[0].start();
    await expectFiring([alert]);
  });

  it('are sent open alerts again, so one that forgot them has them back', async () => {
    const { alertmanager } = fleet.settings.current.notifications;
    alertmanager.resendSeconds = 3;
    const updatedAt = async () => (await instances[1].alerts())[0].updatedAt;
    const before = await updatedAt();
    restartBackend();
    await round();
    await waitFor(async () => expect(await updatedAt()).not.toBe(before));
    await instances[1].stop();
    await instances[1].start();
    await expectFiring([{ labels }]);
    alertmanager.resendSeconds = 60;
  });

  it('resolve the page', async () => {
    restartBackend();
    await waitFor(async () => {
      await round();
      expect(
        pages.findLast(each => each.labels.severity === 'critical').status,
      ).toBe('firing');
    });
    pages.length = 0;
    await fleet.report(MARKUP, []);
    await expectFiring([]);
    await expectPage('resolved', 'critical');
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
