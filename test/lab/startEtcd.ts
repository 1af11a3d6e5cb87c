import { freePort } from '@cluster-health/scripts';
import { join } from 'node:path';
import { Daemon } from './Daemon';

export interface Etcd {
  url: string;
  stop(): Promise<void>;
}

export async function startEtcd(
  dir: string,
  flags: Record<string, string | number> = {},
): Promise<Etcd> {
  const url = `http://127.0.0.1:${await freePort()}`;
  const peer = `http://127.0.0.1:${await freePort()}`;
  const daemon = new Daemon(
    'etcd',
    {
      'data-dir': join(dir, 'etcd'),
      'listen-client-urls': url,
      'advertise-client-urls': url,
      'listen-peer-urls': peer,
      'initial-advertise-peer-urls': peer,
      'initial-cluster': `default=${peer}`,
      ...flags,
    },
    join(dir, 'etcd.log'),
    // As variables, which a release that lacks one ignores. Without progress
    // reports, the API server's caches lag behind an old etcd.
    {
      ETCD_EXPERIMENTAL_WATCH_PROGRESS_NOTIFY_INTERVAL: '1s',
      ETCD_UNSAFE_NO_FSYNC: 'true',
    },
  );
  return { url, stop: () => daemon.stop() };
}
