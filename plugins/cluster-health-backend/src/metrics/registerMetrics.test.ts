import { startPlugin } from '../__testUtils__/startPlugin';
import { metricsServiceRef } from '@backstage/backend-plugin-api/alpha';
import { serviceOf } from '../__testUtils__/onCall';
import { diagnosis } from '../__testUtils__/verdicts';

it('reports status, incidents and data age for each cluster', async () => {
  const callbacks = {};
  const createObservableGauge = name => ({
    addCallback: callback => (callbacks[name] = callback),
  });
  const plugin = await startPlugin({
    clusters: ['a', 'unread'],
    features: [serviceOf(metricsServiceRef, { createObservableGauge })],
  });
  await plugin.report('a', [diagnosis('x'), diagnosis('y')]);
  const collect = async name => {
    const samples = [];
    await callbacks[`cluster_health.${name}`]({
      observe: (value, attributes) => samples.push({ value, ...attributes }),
    });
    return samples;
  };
  const aboveZero = async name =>
    (await collect(name)).filter(each => each.value);

  expect(await collect('cluster.status')).toHaveLength(8);
  expect(await aboveZero('cluster.status')).toEqual([
    { cluster: 'a', status: 'critical', value: 1 },
    { cluster: 'unread', status: 'unknown', value: 1 },
  ]);
  expect(await aboveZero('incidents.open')).toEqual([
    { cluster: 'a', severity: 'critical', value: 2 },
  ]);
  expect(await collect('data.age')).toEqual([
    { cluster: 'a', value: expect.any(Number) },
  ]);
  await plugin.stop();
});
