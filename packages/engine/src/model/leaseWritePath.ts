import { ClusterView } from '../core/ClusterView';
import { ObjectRef, ref } from '../core/refs';
import { admissionWebhooks, intercepts } from './admissionWebhooks';

/** What every write of a lease passes through: webhooks that match it, and etcd. */
export function leaseWritePath(
  state: ClusterView,
  namespace: string | undefined,
): ObjectRef[] {
  const write = {
    group: 'coordination.k8s.io',
    resource: 'leases',
    operation: 'UPDATE',
    namespace,
    labels: {},
  };
  const webhooks = state
    .memo(admissionWebhooks)
    .filter(({ webhook }) => intercepts(state, webhook, write));
  return [
    ...webhooks.map(({ name }) => ref('Webhook', name)),
    ref('Component', 'etcd'),
  ];
}
