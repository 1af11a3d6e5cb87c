import { Check } from '../../core/Check';
import { evidence } from '../../core/evidence';
import { listed } from '../../core/prose';
import { ref } from '../../core/refs';

/** Longer than an election in etcd. A server that is starting fails its other checks for longer. */
const ETCD_GRACE_SECONDS = 15;

export const apiServerNotReady: Check = {
  id: 'apiserver-not-ready',
  subject: 'apiServer',
  finds:
    "Critical. A check of `/readyz` other than `shutdown` fails. For etcd's checks, the grace is 15 s.",
  graceSeconds: 120,
  probe: '/readyz',
  *run({ probes }) {
    // A server that is being replaced fails `shutdown` on purpose.
    const failing =
      probes.readyz?.failing.filter(name => name !== 'shutdown') ?? [];
    if (!failing.length) return;
    const storage = failing.some(name => name.startsWith('etcd'));
    const object = ref('Component', storage ? 'etcd' : 'kube-apiserver');
    yield {
      object,
      identity: 'readyz',
      graceSeconds: storage ? ETCD_GRACE_SECONDS : undefined,
      severity: 'critical',
      title: storage
        ? 'The API server cannot use etcd'
        : 'The API server is not ready',
      explanation: `The API server fails its readiness checks ${listed(failing, 5)}. ${storage ? 'etcd is down, has no quorum, or takes over 2 s to answer. ' : ''}Load balancers stop sending it requests.`,
      evidence: failing
        .slice(0, 10)
        .map(name => evidence(object, `/readyz: ${name} failed`)),
      reach: 'all',
    };
  },
};
