import { repoRoot } from '@cluster-health/scripts';
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import {
  expireLeaderLease,
  failCsv,
  freePort,
  kubeconfigOf,
  Lab,
} from '../lab';

let lab: Lab;

beforeAll(async () => {
  lab = await Lab.start({ apis: ['olm'] });
});
afterAll(() => lab?.stop());

function cli(args: string[], env = {}) {
  const bin = join(repoRoot, 'packages/cli/bin/cluster-health');
  return new Promise(resolve => {
    execFile(
      process.execPath,
      [bin, ...args],
      { env: { ...process.env, ...env } },
      (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

const reportOf = ({ stdout }) => JSON.parse(stdout).clusters[0];

it('names the Node.js that it needs', async () => {
  const old = lab.write(
    'old.cjs',
    "Object.defineProperty(process.versions, 'node', { value: '20.20.2' });",
  );
  expect(
    await cli(['--help'], { NODE_OPTIONS: `--require "${old}"` }),
  ).toMatchObject({
    status: 3,
    stderr: expect.stringContaining(
      '22.12+ or 24 is needed, and this is 20.20.2',
    ),
  });
});

it('diagnoses the current context, and finds the same in its snapshot', async () => {
  const env = { KUBECONFIG: lab.kubeconfig('reader', 'prod') };
  expect(await cli(['diagnose'], env)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^HEALTHY {2}prod/),
  });

  await failCsv(lab);
  await expireLeaderLease(lab);
  const live = await cli(['diagnose', '--json'], env);
  expect(live.status).toBe(2);

  const file = lab.write('snapshot.json', '');
  expect(await cli(['snapshot', file], env)).toMatchObject({
    status: 0,
    stdout: '',
  });
  expect(readFileSync(file, 'utf8')).not.toContain(lab.tokens.reader);
  const fromFile = reportOf(await cli(['diagnose', file, '--json']));
  const gist = ({ incidents }) =>
    incidents.map(({ check, cause, title }) => ({ check, cause, title }));
  expect(gist(fromFile)).toHaveLength(2);
  expect(gist(fromFile)).toEqual(gist(reportOf(live)));
  expect(fromFile.partial).toBe(false);
});

it('doctor passes the shipped ClusterRole', async () => {
  expect(
    await cli(['doctor', '--kubeconfig', lab.kubeconfig('reader')]),
  ).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(
      'Everything that the checks need can be read',
    ),
  });
});

it('doctor prints the rules that a user lacks', async () => {
  const { status, stdout } = await cli([
    'doctor',
    '--kubeconfig',
    lab.kubeconfig('nobody'),
  ]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/MISSING +Lease/);
  const role = parse(stdout.slice(stdout.indexOf('apiVersion:')));
  expect(role.rules.flatMap(rule => rule.resources)).toContain('leases');
});

it.each(['diagnose', 'doctor', 'snapshot'])(
  '%s says that a cluster cannot be reached',
  async command => {
    const server = `https://127.0.0.1:${await freePort()}`;
    const file = lab.write(
      'down.kubeconfig',
      kubeconfigOf({
        ...lab.connection(),
        server,
        name: 'down',
        user: { token: 'any' },
      }),
    );
    const { status, stdout, stderr } = await cli([
      command,
      '--kubeconfig',
      file,
    ]);
    expect(status).toBe(3);
    expect(stdout + stderr).toMatch(/refused/i);
  },
);
