import { listRunbooks } from '@cluster-health/engine';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { run } from './run';

const NOW = '2026-03-01T12:00:00Z';
const BIN = join(__dirname, '../bin/cluster-health');
const scratch = mkdtempSync(join(tmpdir(), 'cluster-health-cli-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

function fileOf(name, ...items) {
  const path = join(scratch, name);
  writeFileSync(
    path,
    JSON.stringify({ apiVersion: 'v1', kind: 'List', items }),
  );
  return path;
}

const csv = (name, phase) => ({
  apiVersion: 'operators.coreos.com/v1alpha1',
  kind: 'ClusterServiceVersion',
  metadata: {
    name,
    namespace: 'operators',
    creationTimestamp: '2026-03-01T09:00:00Z',
  },
  status: {
    phase,
    reason: 'InstallCheckFailed',
    message: 'install failed \x9b\u202e',
    lastTransitionTime: '2026-03-01T10:00:00Z',
  },
});

const healthy = fileOf('healthy.json', csv('etcd.v1', 'Succeeded'));
const broken = fileOf('broken.json', csv('etcd.v1', 'Failed'));
const missing = join(scratch, 'missing.json');

async function cli(args, { input = '', terminal = {} } = {}) {
  const result = { stdout: '', stderr: '' };
  const status = await run(args, {
    stdin: Readable.from([Buffer.from(input)]),
    stdout: { write: text => (result.stdout += text), ...terminal },
    stderr: { write: text => (result.stderr += text) },
  });
  return { ...result, status };
}

function textFile(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

describe('own checks', () => {
  const backups = textFile(
    'backups.yaml',
    `apiVersion: example.com/v1
kind: Backup
metadata: {name: nightly, namespace: shop}
spec: {days: 1}
status: {phase: Failed}
`,
  );
  const module = textFile(
    'checks.cjs',
    `
const Backup = { apiVersion: 'example.com/v1', kind: 'Backup', fields: ['spec.days'] };
exports.short = {
  id: 'backup-short',
  kinds: [Backup],
  run: cluster => cluster.list(Backup).items.filter(each => each.fields.spec.days < 7)
    .map(each => ({ object: each.ref, severity: 'warning', title: 'Short', explanation: 'It is short.' })),
};`,
  );
  const configOf = yaml => textFile('own.yaml', `clusterHealth: ${yaml}`);
  const rule = keys =>
    `{resourceChecks: [{id: backup, apiVersion: example.com/v1, kind: Backup, ${keys}}]}`;

  it.each([
    [
      'its own',
      () => [
        '--config',
        configOf(rule(`failed: "true", runbook: "# Mend\\nrestore {{name}}"`)),
      ],
      /^# Mend\nrestore nightly/,
    ],
    ['the general', () => ['--checks', module], /kubectl.* nightly/],
  ])('diagnose gives the command for %s runbook', async (_, flags, text) => {
    for (const format of [[], ['--markdown']]) {
      const { stdout } = await cli([
        'diagnose',
        backups,
        ...format,
        ...flags(),
      ]);
      const [, command] = /cluster-health (runbook backup[^`\n]*)/.exec(stdout);
      expect((await cli(command.split(' '))).stdout).toMatch(text);
    }
  });

  it('runbook keeps a built-in one whose id an added check has', async () => {
    const config = configOf(
      rule('failed: "true", runbook: "# Ours"').replace('backup', 'csv-failed'),
    );
    const print = async (...args) => (await cli(['runbook', ...args])).stdout;
    expect(await print('csv-failed', '--config', config)).toBe('# Ours');
    expect(await print('builtin_csv-failed', '--config', config)).toBe(
      await print('csv-failed'),
    );
  });

  it.each([
    [
      'backup',
      () => ['--config', configOf(rule(`failed: "status.phase == 'Failed'"`))],
    ],
    ['backup-short', () => ['--checks', module]],
  ])('%s finds its fault in a YAML file', async (check, flags) => {
    const { status, stdout } = await cli([
      'diagnose',
      backups,
      '--json',
      ...flags(),
    ]);
    expect(JSON.parse(stdout).clusters[0].incidents).toMatchObject([
      { check, cause: { name: 'nightly' } },
    ]);
    expect(status).toBe(1);
  });

  it.each([
    ['{notifications: {minSeverity: high}}', 'notifications.minSeverity'],
    [
      '{clusters: [{name: a, checks: {csr-pendin: {}}}]}',
      'clusters[0].checks.csr-pendin',
    ],
    [rule('failed: "status.phase =="'), 'resourceChecks[0].failed'],
    [rule('current: "staus.ready"'), "no variable 'staus'"],
    [rule('current: "status.phase.beginsWith(1)"'), "no function 'beginsWith'"],
    [rule('condition: Ready, title: "{{ nme }}"'), 'resourceChecks[0].title'],
    [rule('condition: Ready, failed: "true"'), 'either a condition'],
    [rule('graceSeconds: 1'), 'either a condition'],
  ])('check-config refuses %s', async (yaml, cause) => {
    expect(await cli(['check-config', configOf(yaml)])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(cause),
    });
  });

  it('check-config takes layers, includes, the ids of modules, and variables that CI lacks', async () => {
    textFile('rules.yaml', rule('condition: Ready'));
    const base = configOf(
      '{resourceChecks: {$include: "rules.yaml#resourceChecks"}}',
    );
    const production = textFile(
      'production.yaml',
      `clusterHealth:
  checks: {backup: {severity: critical}, backup-short: {enabled: false}}
  podLogs: \${NO_SUCH_FLAG:-true}
  notifications: {alertmanager: {urls: ['\${NO_SUCH_URL}']}}
  clusters: [{name: a, url: '\${NO_SUCH_URL}', caData: {$file: no-such.crt}}]
`,
    );
    expect(
      await cli(['check-config', base, production, '--checks', module]),
    ).toEqual({
      status: 0,
      stdout:
        'clusterHealth is valid. Not set here, so not checked: NO_SUCH_URL, no-such.crt.\n',
      stderr: '',
    });
  });
});

describe('diagnose --config', () => {
  const diagnoseWith = (yaml, input = broken) => {
    const file = join(scratch, 'app-config.yaml');
    writeFileSync(file, yaml);
    return cli(['diagnose', input, '--now', NOW, '--json', '--config', file]);
  };

  it("judges by the portal's settings, and leaves its other keys alone", async () => {
    const { status } = await diagnoseWith(
      'app: {}\nclusterHealth: {notifications: {}, checks: {csv-failed: {severity: warning}}}',
    );
    expect(status).toBe(1);
  });

  it.each(['utf8', 'utf16le'])(
    'reads a file that PowerShell saved as %s',
    async encoding => {
      const yaml =
        '\ufeffclusterHealth:\r\n  checks: {csv-failed: {severity: warning}}\r\n';
      expect((await diagnoseWith(Buffer.from(yaml, encoding))).status).toBe(1);
    },
  );

  describe('with resourceChecks', () => {
    const config = `clusterHealth:
  resourceChecks:
    - {id: disk-node, apiVersion: longhorn.io/v1beta2, kind: Node, condition: Ready, status: 'False'}
    - {id: disk-full, apiVersion: longhorn.io/v1beta2, kind: Node, condition: Schedulable, status: 'False'}
`;
    const node = (apiVersion, metadata, ready) => `apiVersion: ${apiVersion}
kind: Node
metadata: {name: worker, ${metadata}}
status:
  conditions:
    - {type: Ready, status: '${ready}', lastTransitionTime: '2026-03-01T10:00:00Z'}
`;
    const core = ready => node('v1', 'uid: a', ready);
    const longhorn = ready =>
      node('longhorn.io/v1beta2', 'uid: b, namespace: longhorn-system', ready);
    async function diagnoseYaml(documents, settings = config) {
      const input = join(scratch, 'nodes.yaml');
      writeFileSync(input, documents.join('---\n'));
      return JSON.parse((await diagnoseWith(settings, input)).stdout)
        .clusters[0];
    }

    it('finds a bad condition in a file that holds only custom resources', async () => {
      expect((await diagnoseYaml([longhorn('False')])).incidents).toMatchObject(
        [
          {
            check: 'disk-node',
            cause: { group: 'longhorn.io', kind: 'Node', name: 'worker' },
            runbook: {
              id: 'disk-node',
              url: expect.stringMatching(/runbooks\/resource-unwell.md$/),
            },
          },
        ],
      );
      const { incidents } = await diagnoseYaml(
        [longhorn('False')],
        'clusterHealth: {}',
      );
      expect(incidents).toMatchObject([{ check: 'resource-unwell' }]);
    });

    it.each([
      ['True', 'True', []],
      ['True', 'False', ['disk-node']],
      ['False', 'True', ['node-not-ready']],
    ])(
      "tells a core Node (Ready=%s) from Longhorn's (Ready=%s)",
      async (ours, theirs, checks) => {
        const { incidents, error } = await diagnoseYaml([
          longhorn(theirs),
          core(ours),
        ]);
        expect(error).toBeUndefined();
        expect(incidents.map(each => each.check)).toEqual(checks);
      },
    );
  });

  it.each([
    [Buffer.from('clusterHealth: {}', 'utf16le'), 'without a byte-order mark'],
    [
      'clusterHealth: {checks: {a: {grace: 1}}}',
      "'clusterHealth.checks.a.grace'",
    ],
    [
      'clusterHealth: {clusters: [{name: a, podLogs: 1}]}',
      "'clusterHealth.clusters[0].podLogs'",
    ],
    ['app: {}', 'no key clusterHealth'],
    ['token: hunter2\n  a: b', 'indentation'],
  ])('says what is wrong with %j', async (yaml, cause) => {
    const { status, stderr } = await diagnoseWith(yaml);
    expect([status, stderr]).toEqual([3, expect.stringContaining(cause)]);
    expect(stderr).not.toContain('hunter2');
  });
});

describe('diagnose', () => {
  it('reports each input in order, past one that cannot be read', async () => {
    const input = JSON.stringify(csv('etcd.v1', 'Succeeded'));
    const { stdout } = await cli(
      ['diagnose', missing, '-', broken, '--now', NOW, '--json'],
      { input },
    );
    expect(JSON.parse(stdout).clusters).toMatchObject([
      {
        name: missing,
        status: 'unknown',
        error: expect.stringContaining('does not exist'),
      },
      { name: '-', status: 'healthy', observedAt: '2026-03-01T12:00:00.000Z' },
      {
        name: broken,
        incidents: [
          {
            check: 'csv-failed',
            runbook: { url: expect.stringMatching(/^file:/) },
          },
        ],
      },
    ]);
    expect(stdout).not.toMatch(/[\x9b\u202e]/);
  });

  it('exits with the worst status, an alarm before an unknown', async () => {
    const statusOf = async (...inputs) =>
      (await cli(['diagnose', ...inputs, '--now', NOW])).status;
    const [{ status }] = JSON.parse(
      (await cli(['diagnose', broken, '--now', NOW, '--json'])).stdout,
    ).clusters;
    expect(await statusOf(healthy)).toBe(0);
    expect(await statusOf(healthy, missing)).toBe(3);
    expect(await statusOf(missing, broken, healthy)).toBe(
      { warning: 1, critical: 2 }[status],
    );
  });

  it('colours only a terminal', async () => {
    const terminal = { isTTY: true, columns: 80, hasColors: () => true };
    expect((await cli(['diagnose', healthy], { terminal })).stdout).toContain(
      '\x1b[32m',
    );
    expect((await cli(['diagnose', healthy])).stdout).toMatch(/^HEALTHY/);
  });

  it('prints Markdown', async () => {
    expect(
      (await cli(['diagnose', broken, '--now', NOW, '--markdown'])).stdout,
    ).toMatch(/^## \w+: .*etcd/m);
  });

  it('reports a kubeconfig that cannot be read as an unknown cluster', async () => {
    const { stdout, status } = await cli([
      'diagnose',
      '--kubeconfig',
      missing,
      '--json',
    ]);
    expect(JSON.parse(stdout).clusters).toMatchObject([
      { status: 'unknown', error: expect.stringContaining(missing) },
    ]);
    expect(status).toBe(3);
  }, 60_000);

  it('writes all of a long report to a pipe', () => {
    const many = fileOf(
      'many.json',
      ...Array.from({ length: 300 }, (_, i) =>
        csv(`operator-${i}.v1`, 'Failed'),
      ),
    );
    const { stdout } = spawnSync(
      process.execPath,
      [BIN, 'diagnose', many, '--now', NOW, '--json'],
      { encoding: 'utf8' },
    );
    expect(stdout.length).toBeGreaterThan(2 * 65536);
    expect(JSON.parse(stdout).clusters).toHaveLength(1);
  });
});

it.each([
  ['crashes', 'setImmediate(() => { throw new Error("broken"); })'],
  ['stalls', ''],
])('exits as unknown when it %s', (_, fault) => {
  const script = `
    require('node:fs/promises').stat = () => new Promise(() => { ${fault} });
    process.argv = ['node', 'cluster-health', 'diagnose', 'input'];
    require(${JSON.stringify(BIN)});`;
  const { status, stdout } = spawnSync(process.execPath, ['-e', script], {
    encoding: 'utf8',
  });
  expect({ status, stdout }).toEqual({ status: 3, stdout: '' });
});

describe('runbook', () => {
  it('lists them all', async () => {
    const ids = (await cli(['runbook'])).stdout
      .split('\n')
      .map(line => line.split(' ')[0]);
    expect(ids).toEqual(
      expect.arrayContaining(listRunbooks().map(each => each.id)),
    );
  });

  it('runs as diagnose prints it, with the incident’s names', async () => {
    const input =
      'E0301 12:00:00.000000       1 dispatcher.go:214] failed calling webhook "policy.example.com": Post "https://policy.guard.svc:443/validate": connection refused\n'.repeat(
        5,
      );
    const report = (await cli(['diagnose', '-'], { input })).stdout;
    const [, command] = /Runbook: cluster-health (.*)/.exec(report);
    const { stdout, status } = await cli(command.split(' '));
    expect(stdout).toMatch(/^# .*kubectl[^\n]* guard\b/s);
    expect(status).toBe(0);
  });
});

it.each([
  [[], /^Usage/],
  [['diagnos'], /no command “diagnos”/],
  [['diagnose', '--jsno'], /'--jsno'\.\nSee .*diagnose --help/],
  [['diagnose', healthy, '--now', 'yesterday'], /--now needs an ISO time/],
  [['diagnose', healthy, '--now', '2026-03-01T12:00:00'], /with its zone/],
  [['diagnose', healthy, '--now', '2026-02-30T12:00:00Z'], /--now needs/],
  [['diagnose', healthy, '--json', '--markdown'], /not both/],
  [['diagnose', '-', '-'], /only once/],
  [['runbook', '../package'], /no runbook/],
  [['runbook', 'csv-failed', 'olm'], /NAME=VALUE/],
  [['snapshot', 'a', 'b'], /one FILE/],
  [['doctor', 'extra'], /doctor --help/],
])('refuses %j', async (args, message) => {
  expect(await cli(args)).toEqual({
    status: 3,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

it.each([
  [['--help'], /^Usage: cluster-health COMMAND/],
  [['snapshot', '-h'], /^Usage: cluster-health snapshot/],
  [['help', 'doctor'], /^Usage: cluster-health doctor/],
  [['--version'], /^\d+\.\d+\.\d+/],
])('answers %j', async (args, output) => {
  expect(await cli(args)).toEqual({
    status: 0,
    stdout: expect.stringMatching(output),
    stderr: '',
  });
});

describe('the gates', () => {
  it.each(['--require-ready', '--require-upgradeable'])(
    '%s passes no input that does not show enough',
    async flag => {
      expect(await cli(['diagnose', healthy, flag])).toMatchObject({
        status: 3,
        stderr: expect.stringContaining(`${flag} is not met (unknown)`),
      });
    },
  );

  it.each([
    [['--wait', '5'], 'a duration with its unit'],
    [['--wait', ''], 'a duration with its unit'],
    [['--wait', '5m', healthy], 'needs a live cluster'],
  ])('refuse %j', async (args, words) => {
    expect(await cli(['diagnose', ...args])).toMatchObject({
      status: 3,
      stderr: expect.stringContaining(words),
    });
  });
});
