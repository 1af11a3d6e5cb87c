import { serveUntilStopped } from '@cluster-health/scripts';
import {
  expireLeaderLease,
  installOperator,
  keepRenewing,
  Lab,
  leaveCsrPending,
  loopCsv,
  removeWebhookBackend,
} from '../lab';
import { withoutGrace } from './withoutGrace';

// What `./dev lab` runs.

serveUntilStopped(async () => {
  console.error('dev: starting etcd and kube-apiserver');
  const lab = await Lab.start({ apis: ['olm'] });
  await installOperator(lab, { namespace: 'operators', name: 'cert-manager' });
  await keepRenewing(lab, {
    namespace: 'kube-system',
    name: 'kube-controller-manager',
  });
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
      'To look around, or to repair one and watch the card:',
      `  export KUBECONFIG=${lab.kubeconfig('admin')}`,
      '  kubectl delete validatingwebhookconfiguration image-policy',
    ].join('\n'),
  };
});
