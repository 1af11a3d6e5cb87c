import { startPlugin } from '../__testUtils__/startPlugin';
import { coreServices } from '@backstage/backend-plugin-api';
import { metricsServiceRef } from '@backstage/backend-plugin-api/alpha';
import { mockServices } from '@backstage/backend-test-utils';
import { notificationService } from '@backstage/plugin-notifications-node';
import {
  PrometheusExporter,
  PrometheusSerializer,
} from '@opentelemetry/exporter-prometheus';
import { MeterProvider } from '@opentelemetry/sdk-metrics';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { eventually } from '../__testUtils__/eventually';
import { serviceOf } from '../__testUtils__/onCall';
import { diagnosis } from '../__testUtils__/verdicts';

describe('watching the watcher', () => {
  const exporter = new PrometheusExporter({ preventServerStart: true });
  const meter = new MeterProvider({ readers: [exporter] }).getMeter('test');
  const logger = mockServices.logger.mock();
  const thrown = { coverage: [{ kind: 'check:mine', state: 'failed' }] };
  const refuser = createServer((_, response) => response.writeHead(503).end());
  let plugin;

  const scrape = async () =>
    new PrometheusSerializer()
      .serialize((await exporter.collect()).resourceMetrics)
      .replace(/,?otel_scope_\w+="[^"]*"/g, '')
      .replaceAll('{}', '');
  const aboveZero = async name =>
    (await scrape()).match(
      new RegExp(`(?<=^cluster_health_${name}\\b)\\S*(?= [1-9])`, 'gm'),
    ) ?? [];
  const logged = (level, words) =>
    logger[level].mock.calls
      .map(([line]) => line)
      .filter(line => line.includes(words));

  beforeAll(async () => {
    await once(refuser.listen(0, '127.0.0.1'), 'listening');
    plugin = await startPlugin({
      clusters: [{ name: 'a', owner: 'user:ann' }, 'b', 'c'],
      settings: {
        notifications: {
          groupWaitSeconds: 0,
          alertmanager: {
            urls: [`http://127.0.0.1:${refuser.address().port}`],
          },
        },
      },
      entities: [
        { kind: 'User', metadata: { name: 'ann', namespace: 'default' } },
      ],
      features: [
        serviceOf(metricsServiceRef, meter),
        serviceOf(coreServices.logger, logger),
        serviceOf(notificationService, {
          send: () => Promise.reject(new Error('Down')),
        }),
      ],
    });
  });
  afterAll(async () => {
    await plugin.stop();
    refuser.close();
  });

  it('says at start and in the summary that the database is in memory', async () => {
    expect(logged('warn', 'database is in memory')).toHaveLength(1);
    expect((await plugin.read('/clusters?view=summary')).inMemory).toBe(true);
  });

  it('counts failed deliveries from 0, by channel', async () => {
    expect(await scrape()).toContain(
      'cluster_health_delivery_failures_total{channel="backstage"} 0',
    );
    await plugin.report('a', [diagnosis()]);
    await eventually(async () => {
      await plugin.report('a', [diagnosis()]);
      expect(await aboveZero('delivery_failures_total')).toEqual([
        '{channel="backstage"}',
        '{channel="alertmanager"}',
      ]);
    });
  });

  it('tells which clusters are unreadable or partly read, and which checks throw, until that ends', async () => {
    await plugin.report('a', [], thrown);
    await plugin.report('b', [], { forbidden: ['Event'] });
    expect(await aboveZero('check_failed')).toEqual([
      '{cluster="a",check="mine"}',
    ]);
    expect(await aboveZero('cluster_partial')).toEqual(['{cluster="b"}']);
    expect(await aboveZero('cluster_unreadable')).toEqual(['{cluster="c"}']);

    for (const name of 'abc') await plugin.report(name);
    for (const name of ['check_failed', 'cluster_(partial|unreadable)'])
      expect(await aboveZero(name)).toEqual([]);
  });

  it('logs once that a cluster is unreadable, and once that it is back, across a restart of its watch', async () => {
    const watch = await plugin.watchOf('b');
    for (const error of ['Refused.\nTry again.', 'Timed out.'])
      watch.onReading({ error });
    plugin.editSettings({ podLogs: true });
    await eventually(() => expect(watch.stopped).toBe(true));
    (await plugin.watchOf('b')).onReading({ error: 'Refused.' });
    await plugin.report('b');
    await plugin.report('b');
    expect(logged('warn', "cluster 'b'")).toEqual([
      "Could not read cluster 'b': Refused. Try again.",
    ]);
    expect(logged('info', "cluster 'b'")).toEqual([
      "Able to read cluster 'b' again",
    ]);
  });

  it('logs a cluster that goes stale without an error', async () => {
    const watch = await plugin.watchOf('c');
    await plugin.report('c');
    watch.currentAt = () => 0;
    const now = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 100_000);
    await eventually(() =>
      expect(logged('warn', "cluster 'c'")).toEqual([
        expect.stringContaining('not been proved current'),
      ]),
    ).finally(() => now.mockRestore());
  });

  it.each(['alerts.yaml', 'dashboard.json'])(
    'exports every metric that %s names',
    async file => {
      await plugin.report('a', [], thrown);
      const named = readFileSync(
        join(__dirname, '../../../../examples/monitoring', file),
        'utf8',
      ).match(/cluster_health_\w+/g);
      expect((await scrape()).match(/^\w+/gm)).toEqual(
        expect.arrayContaining(named),
      );
    },
  );
});
