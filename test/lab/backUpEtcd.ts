import { execFile } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findBinary } from './Daemon';
import { Lab } from './Lab';
import { startEtcd } from './startEtcd';

function etcdctl(...args: string[]): Promise<unknown> {
  return promisify(execFile)(findBinary('etcdctl'), args, {
    env: {} as NodeJS.ProcessEnv,
  });
}

/** Takes a snapshot of a lab's etcd. Restoring it stops the API server meanwhile, and sets every version back. */
export async function backUpEtcd(
  lab: Lab,
): Promise<{ restore(): Promise<void> }> {
  const dir = mkdtempSync(join(lab.dir, 'backup-'));
  const file = join(dir, 'snapshot.db');
  await etcdctl(`--endpoints=${lab.etcdUrl}`, 'snapshot', 'save', file);
  return {
    async restore() {
      await etcdctl('snapshot', 'restore', file, `--data-dir=${dir}/etcd`);
      const etcd = await startEtcd(dir);
      lab.onStop(etcd.stop);
      await lab.stopApiServer();
      lab.etcdUrl = etcd.url;
      await lab.startApiServer();
    },
  };
}
