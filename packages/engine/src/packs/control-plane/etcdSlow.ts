import { Check } from '../../core/Check';
import { evidence } from '../../core/evidence';
import { ref } from '../../core/refs';

/** The API server traces a request as slow from 500 ms. One slow read proves nothing. */
const SLOW = { ms: 500, samples: 3, among: 5 };
/** The source does not repeat so slow a read at once, so the newest one counts alone. */
const STALLED_MS = 5000;

export const etcdSlow: Check = {
  id: 'etcd-slow',
  subject: 'apiServer',
  finds:
    'Warning. 3 of the last 5 reads spent 500 ms in etcd, or the last one 5 s.',
  graceSeconds: 0,
  probe: '/readyz',
  *run({ probes }) {
    // A read from the cache takes the same path but for etcd, so the difference is etcd's.
    const slow = (probes.etcd ?? [])
      .slice(-SLOW.among)
      .map(({ at, storageMs, cacheMs }) => ({
        at,
        ms: Math.round(storageMs - cacheMs),
      }))
      .filter(sample => sample.ms >= SLOW.ms);
    const newest = probes.etcd?.at(-1);
    const stalled = newest && newest.storageMs - newest.cacheMs >= STALLED_MS;
    if (slow.length < SLOW.samples && !stalled) return;
    const object = ref('Component', 'etcd');
    const seconds = slow.map(sample => sample.ms / 1000).sort((a, b) => a - b);
    yield {
      object,
      severity: 'warning',
      title: 'etcd is slow',
      explanation: `Reading one object from etcd takes ${seconds[0].toFixed(1)} to ${seconds[seconds.length - 1].toFixed(1)} s longer than reading it from the API server's cache. Every write is as slow, and leaders may lose their leases. The usual cause is etcd's disk.`,
      evidence: slow.map(({ at, ms }) =>
        evidence(object, `A read spent ${ms} ms in etcd`, at),
      ),
      since: slow[0].at,
      onset: 'or-earlier',
      reach: 'all',
      dependsOn: [object],
    };
  },
};
