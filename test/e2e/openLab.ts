import { serveUntilStopped } from '@cluster-health/scripts';
import {
  expireLeaderLease,
  installOperator,
  Lab,
  leaveCsrPending,
  loopCsv,
  removeWebhookBackend,
  startControllers,
} from '../lab';
import { withoutGrace } from './withoutGrace';

// What `./dev lab` runs.

serveUntilStopped(async () => {
  console.error('dev: starting etcd and kube-apiserver');
  const lab = await Lab.start({ apis: ['olm'] });
  await installOperator(lab, { namespace: 'operators', name: 'cert-manager' });
  await startControllers(lab);
  await loopCsv(lab);
  await leaveCsrPending(lab);
  await expireLeaderLease(lab);
  await removeWebhookBackend(lab);

  return {
    config: {
      clusterHealth: {
        kubeconfig: lab.kubeconfig('reader'),
        checks: withoutGrace(
          'csr-pending',
          'leader-lease-expired',
          'webhook-no-backend',
        ),
      },
    },
    note: [
      'The lab has four faults: a looping operator, a pending CSR, an expired lease and a webhook with no backend.',
      'To look around, or to repair one by its runbook and watch the card:',
      `  export KUBECONFIG=${lab.kubeconfig('admin')}`,
    ].join('\n'),
  };
});
