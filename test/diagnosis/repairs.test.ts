import {
  diagnoseCluster,
  diagnoseInput,
  fillRunbook,
  findRunbook,
} from '@cluster-health/engine';
import { execFile } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import {
  expireLeaderLease,
  failCsv,
  Lab,
  leaveCsrPending,
  loopCsv,
  removeWebhookBackend,
  startControllers,
  waitFor,
} from '../lab';
import { startEtcd } from '../lab/startEtcd';

let lab: Lab;

beforeAll(async () => {
  lab = await Lab.start({ apis: ['olm'] });
  await startControllers(lab);
});
afterAll(() => lab?.stop());

async function shell(script) {
  const { stdout } = await promisify(execFile)('sh', ['-c', script], {
    cwd: lab.dir,
    env: {
      PATH: process.env.PATH,
      HOME: lab.dir,
      KUBECONFIG: lab.kubeconfig('admin'),
    },
  });
  return stdout;
}

/** The runbook as a user gets it, with a way to run each section's commands. */
function follow(id, values) {
  const { markdown } = fillRunbook(findRunbook(id), {
    ...values,
    context: 'lab',
  });
  const blocksOf = text =>
    [...text.matchAll(/^```sh\n([^]*?)^```/gm)].map(([, code]) => code);
  const run = section => async () => {
    const text = markdown.split(/^## /m).find(each => each.startsWith(section));
    let output = '';
    for (const block of blocksOf(text))
      output += await shell(`set -e\n${block}`);
    return output;
  };
  return {
    unfilled: blocksOf(markdown)
      .join('')
      .match(/(?<= )[A-Z][A-Z_]+(?=\s)/g),
    confirm: run('Confirm'),
    fix: run('Fix'),
    verify: run('Verify'),
  };
}

async function incidents(secondsLater = 0) {
  const checks = {
    'csr-pending': { graceSeconds: 0 },
    'webhook-no-backend': { graceSeconds: 0 },
    'operatorgroup-invalid': { graceSeconds: 0 },
    // On a busy machine, etcd really is slow.
    'etcd-slow': { enabled: false },
  };
  const health = await diagnoseCluster('lab', lab.connection(), {
    checks,
    ...(secondsLater && { now: Date.now() + secondsLater * 1000 }),
  });
  expect(health.error).toBeUndefined();
  return health.incidents;
}

const prints = pattern => async verify => pattern.test(await verify());

async function advances(verify) {
  const before = await verify();
  return (await verify()) > before;
}

async function subscribeWithoutGroup() {
  await lab.admin.ensureNamespace('tenant');
  await lab.admin.apply({
    apiVersion: 'operators.coreos.com/v1alpha1',
    kind: 'Subscription',
    metadata: { namespace: 'tenant', name: 'cache' },
  });
}

it.each(
  [
    ['csv-failed', failCsv, prints(/^Succeeded since/)],
    ['csr-pending', leaveCsrPending, prints(/csr-worker-1 .* Approved,Issued/)],
    ['leader-lease-expired', expireLeaderLease, advances],
    ['webhook-no-backend', removeWebhookBackend, prints(/^$/)],
    ['operatorgroup-invalid', subscribeWithoutGroup, prints(/\/operators /)],
    // Last, since a loop is over only once it has rested for a minute.
    ['csv-looping', loopCsv, prints(/^Succeeded since/), 65],
  ].map(([check, fault, passes, rest = 0]) => ({ check, fault, passes, rest })),
)(
  'the runbook of $check repairs its fault',
  async ({ check, fault, passes, rest }) => {
    await fault(lab);
    const [incident] = await waitFor(async () => {
      const found = await incidents();
      expect(found).toMatchObject([{ check }]);
      return found;
    });
    const runbook = follow(incident.runbook.id, incident.runbookValues);
    expect(runbook.unfilled).toBeNull();
    await runbook.confirm();
    expect(await passes(runbook.verify)).toBe(false);

    await runbook.fix();
    await waitFor(async () => expect(await passes(runbook.verify)).toBe(true));
    await waitFor(async () => expect(await incidents(rest)).toEqual([]));
  },
);

it('puts back the webhook configuration that its runbook saved', async () => {
  await removeWebhookBackend(lab, 'mesh');
  const [{ runbook, runbookValues }] = (await incidents()).filter(
    each => each.check === 'webhook-no-backend',
  );
  await follow(runbook.id, runbookValues).fix();
  expect(await shell('kubectl create -f deleted-webhooks.json')).toContain(
    '/mesh created',
  );
});

it('lets an account hold its own lease, and change no other', async () => {
  const user = 'system:serviceaccount:default:elector';
  await follow('leader-lease-forbidden', {
    leaseNamespace: 'default',
    lease: 'mine',
    role: 'lease-for-elector',
    user,
  }).fix();
  const may = what =>
    shell(`kubectl -n default auth can-i ${what} --as ${user}`).then(
      () => true,
      () => false,
    );
  await waitFor(async () => expect(await may('create leases')).toBe(true));
  expect(await may('update leases/mine')).toBe(true);
  expect(await may('update leases/theirs')).toBe(false);
});

it.each([
  {
    account: 'writer',
    denied:
      'update resource "deployments/status" in API group "apps" in the namespace "default"',
    near: ['rolebinding', 'deployments.apps'],
    exact: ['rolebinding', 'deployments.apps/status'],
  },
  {
    account: 'lister',
    denied:
      'list resource "deployments" in API group "apps" at the cluster scope',
    near: ['rolebinding', 'deployments.apps'],
    exact: ['clusterrolebinding', 'deployments.apps'],
  },
])(
  'verifies the very right that a log’s $account lacks',
  async ({ account, denied, near, exact }) => {
    const user = `system:serviceaccount:default:${account}`;
    const log = [10, 20, 30, 40, 50].map(
      second =>
        `E0102 03:04:${second}.000000 1 sync.go:1] deployments.apps is forbidden: User "${user}" cannot ${denied}\n`,
    );
    const { incidents: found } = await diagnoseInput({
      path: lab.write('denied.log', log.join('')),
      name: 'log',
    });
    const { verify } = follow(found[0].runbook.id, found[0].runbookValues);
    const grant = (name, [binding, resource]) =>
      shell(
        `kubectl create clusterrole ${name} --verb update,list --resource ${resource} &&
         kubectl create ${binding} ${name} --clusterrole ${name} --user ${user}`,
      );

    await grant(`${account}-near`, near);
    await expect(verify()).rejects.toMatchObject({ stdout: 'no\n' });
    await grant(account, exact);
    await waitFor(async () => expect(await verify()).toBe('yes\n'));
  },
);

it('makes room in a full etcd', async () => {
  const dir = join(lab.dir, 'full');
  mkdirSync(dir);
  const etcd = await startEtcd(dir, { 'quota-backend-bytes': 2 ** 21 });
  lab.onStop(etcd.stop);
  const put = `head -c 500000 /dev/zero | etcdctl --endpoints ${etcd.url} put key`;
  await waitFor(() => expect(shell(put)).rejects.toThrow('space exceeded'));
  const runbook = follow('log-etcd-full', { endpoint: etcd.url });
  expect(await runbook.confirm()).toContain('NOSPACE');

  await runbook.fix();
  expect(await runbook.verify()).not.toContain('NOSPACE');
  await shell(put);
});
