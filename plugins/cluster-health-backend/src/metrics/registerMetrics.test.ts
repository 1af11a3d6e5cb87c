import { addressOf, startPlugin } from '../__testUtils__/startPlugin';
import { metricsServiceRef } from '@backstage/backend-plugin-api/alpha';
import { eventually } from '../__testUtils__/eventually';
import { serviceOf } from '../__testUtils__/onCall';
import { diagnosis } from '../__testUtils__/verdicts';

describe('the gauges', () => {
  let plugin;
  let gauges;

  /** Like OpenTelemetry's SDK, it repeats the last value of a series that is not observed. */
  const createObservableGauge = name => ({
    addCallback: callback => (gauges[name] = { callback, series: new Map() }),
  });
  const collect = async name => {
    const { callback, series } = gauges[`cluster_health.${name}`];
    await callback({
      observe: (value, attributes) =>
        series.set(JSON.stringify(attributes), { value, ...attributes }),
    });
    return [...series.values()];
  };
  const aboveZero = async name =>
    (await collect(name)).filter(each => each.value);

  beforeEach(async () => {
    gauges = {};
    plugin = await startPlugin({
      clusters: ['a', 'b'],
      features: [
        serviceOf(metricsServiceRef, {
          createObservableGauge,
          createCounter: () => ({ add() {} }),
        }),
      ],
    });
    await plugin.report('a', [diagnosis('x'), diagnosis('y')]);
  });
  afterEach(async () => {
    jest.restoreAllMocks();
    await plugin.stop();
  });

  it('report status, incidents and data age for each cluster, until it is removed', async () => {
    expect(await collect('cluster.status')).toHaveLength(8);
    expect(await aboveZero('cluster.status')).toEqual([
      { cluster: 'a', status: 'critical', value: 1 },
      { cluster: 'b', status: 'unknown', value: 1 },
    ]);
    expect(await aboveZero('incidents.open')).toEqual([
      { cluster: 'a', severity: 'critical', value: 2 },
    ]);
    expect(await collect('data.age')).toEqual([
      { cluster: 'a', value: expect.any(Number) },
    ]);

    plugin.editSettings({ clusters: [{ name: 'b', url: addressOf('b') }] });
    await eventually(() => plugin.call('get', '/clusters/a').expect(404));
    expect(await aboveZero('cluster.status')).toMatchObject([{ cluster: 'b' }]);
    expect(await aboveZero('incidents.open')).toEqual([]);
  });

  it('do not go on saying healthy while the database fails', async () => {
    const statuses = async () =>
      (await aboveZero('cluster.status')).map(each => each.status);
    await plugin.report('b', []);
    expect(await statuses()).toEqual(['critical', 'healthy']);

    expect(await collect('database.up')).toEqual([{ value: 1 }]);

    await plugin.db.schema.renameTable('clusters', 'away');
    jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 100_000);
    expect(await statuses()).toEqual(['critical', 'unknown']);
    expect(await collect('database.up')).toEqual([{ value: 0 }]);
    expect((await collect('data.age'))[1].value).toBeGreaterThanOrEqual(100);
  });
});
