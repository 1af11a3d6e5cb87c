import { repoRoot } from '@cluster-health/scripts';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';

const folder = join(repoRoot, 'examples/monitoring');
const scratch = mkdtempSync(join(tmpdir(), 'promtool-'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** What promtool has to say against a file, if anything. */
function complaints(command: string[], content: object): string {
  const file = join(scratch, 'input.yaml');
  writeFileSync(file, stringify(content));
  const { status, stdout, stderr, error } = spawnSync(
    'promtool',
    [...command, file],
    {
      encoding: 'utf8',
    },
  );
  return status === 0 ? '' : `${error ?? ''}${stdout}${stderr}`;
}

/** Two replicas of a backend that is well, with a sample a minute. */
const WELL = {
  'database_up{}': '1x90',
  'cluster_unreadable{cluster="a"}': '0x90',
  'cluster_partial{cluster="a"}': '0x90',
  'queue_wait_seconds{}': '0x90',
  'delivery_failures_total{channel="backstage"}': '7x90',
};

// What differs, on both replicas or on each; and the alerts that fire then at some time in 80 minutes.
it.each([
  ['all is well', {}, []],
  [
    'troubles pass',
    {
      'database_up{}': '1x20 0x3 1x70',
      'cluster_unreadable{cluster="a"}': '0x30 1x8 0x60',
      'cluster_partial{cluster="a"}': '1x50 0x40',
      'check_failed{cluster="a",check="x"}': '1x5 0x85',
      'queue_wait_seconds{}': '0x20 30x3 0x70',
      'delivery_failures_total{channel="backstage"}': '0x20 5x70',
    },
    [],
  ],
  [
    'one replica has lost the database',
    {
      'database_up{}': ['0x90', '1x90'],
      'cluster_unreadable{cluster="a"}': ['1x90', '0x90'],
    },
    [],
  ],
  ['the backend is gone', { 'database_up{}': '1x20' }, [['MetricsAbsent']]],
  [
    'the database is away, and so every cluster is stale',
    { 'database_up{}': '0x90', 'cluster_unreadable{cluster="a"}': '1x90' },
    [['DatabaseDown']],
  ],
  [
    'a cluster is unreadable',
    { 'cluster_unreadable{cluster="b"}': '1x90' },
    [['CannotReadCluster', 'cluster="b"']],
  ],
  [
    'a cluster is partly read',
    { 'cluster_partial{cluster="a"}': '1x90' },
    [['ClusterPartlyRead', 'cluster="a"']],
  ],
  [
    'a check throws on two clusters',
    {
      'check_failed{cluster="a",check="x"}': '1x90',
      'check_failed{cluster="b",check="x"}': '1x90',
    },
    [['CheckFailing', 'check="x"']],
  ],
  [
    'one replica is behind',
    { 'queue_wait_seconds{}': ['0x90', '20x90'] },
    [['QueueBehind', 'instance="1"']],
  ],
  [
    'deliveries keep failing',
    { 'delivery_failures_total{channel="backstage"}': ['0+6x90', '0x90'] },
    [['DeliveryFailing', 'channel="backstage"']],
  ],
])('the alert rules, when %s', (_, changes, alerts) => {
  const series = Object.entries({ ...WELL, ...changes }).flatMap(
    ([name, values]) =>
      [0, 1].map(replica => ({
        series: `cluster_health_${name.replace('{', `{instance="${replica}",`)}`,
        values: Array.isArray(values) ? values[replica] : values,
      })),
  );
  const fired = {
    expr: 'count without (alertstate, severity) (max_over_time(ALERTS{alertstate="firing"}[80m]))',
    eval_time: '80m',
    exp_samples: alerts.map(([name, label = '']) => ({
      labels: `{alertname="ClusterHealth${name}",${label}}`,
      value: 1,
    })),
  };
  expect(
    complaints(['test', 'rules'], {
      rule_files: [join(folder, 'alerts.yaml')],
      tests: [
        { interval: '1m', input_series: series, promql_expr_test: [fired] },
      ],
    }),
  ).toBe('');
});

it("parses each of the dashboard's queries", () => {
  const { panels } = JSON.parse(
    readFileSync(join(folder, 'dashboard.json'), 'utf8'),
  );
  const rules = panels.map(({ id, targets }) => ({
    record: `panel_${id}`,
    expr: targets[0].expr.replace('$__rate_interval', '5m'),
  }));
  expect(rules).not.toEqual([]);
  expect(
    complaints(['check', 'rules'], { groups: [{ name: 'panels', rules }] }),
  ).toBe('');
});
