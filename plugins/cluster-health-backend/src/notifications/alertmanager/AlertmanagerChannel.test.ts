import { registerMswTestHooks } from '@backstage/backend-test-utils';
import { setupServer } from 'msw/node';
import { eventually } from '../../__testUtils__/eventually';
import { ModelAlertmanager } from '../../__testUtils__/ModelAlertmanager';
import { NotifyingFleet } from '../../__testUtils__/NotifyingFleet';
import { diagnosis } from '../../__testUtils__/verdicts';
import { Dispatcher } from '../Dispatcher';
import { ThreadStore } from '../ThreadStore';
import { AlertmanagerChannel } from './AlertmanagerChannel';

jest.setTimeout(60_000);

const server = setupServer();
registerMswTestHooks(server);

let alertmanager;
let fleet;
beforeEach(async () => {
  alertmanager = new ModelAlertmanager();
  server.use(...alertmanager.handlers('https://am.test'));
  fleet = await NotifyingFleet.create(
    { a: 'sre' },
    { alertmanager: { urls: ['https://am.test'], watchdog: true } },
  );
});
afterEach(() => jest.restoreAllMocks());

it('does not take the return of the database for that of Alertmanager', async () => {
  alertmanager.down = true;
  jest
    .spyOn(ThreadStore.prototype, 'acquire')
    .mockRejectedValueOnce(new Error('The database is away'));
  const stopping = new AbortController();
  fleet.logger.info.mockImplementation(() => stopping.abort());
  await new Dispatcher(new AlertmanagerChannel(fleet), fleet).run(
    stopping.signal,
  );
  expect(fleet.logger.info.mock.calls).toEqual([
    ['Able to prepare alerts again'],
  ]);
});

it('lets the watchdog end minutes after the portal does, and an incident only after an hour', async () => {
  const round = fleet.replica(new AlertmanagerChannel(fleet));
  await eventually(async () => {
    await fleet.report('a', [diagnosis()]);
    await round();
    expect(alertmanager.alerts.size).toBe(2);
  });
  const lives = [...alertmanager.alerts.values()].map(({ labels, endsAt }) => [
    labels.alertname,
    Math.ceil((Date.parse(endsAt) - Date.now()) / 60_000),
  ]);
  expect(Object.fromEntries(lives)).toEqual({
    ClusterHealthIncident: 60,
    ClusterHealthWatchdog: 5,
  });
});
