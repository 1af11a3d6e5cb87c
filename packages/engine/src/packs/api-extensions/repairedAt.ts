import { ClusterView } from '../../core/ClusterView';
import { ObjectRef } from '../../core/refs';
import { admissionWebhooks } from '../../model/admissionWebhooks';
import { WEBHOOK_KINDS } from '../../model/kinds/apiServer';
import { backendFault, endpointsOf } from '../../model/serviceBackend';

function webhooksByName(state: ClusterView) {
  return Map.groupBy(state.memo(admissionWebhooks), each => each.name);
}

function backendsWell(state: ClusterView): Map<string, { changedAt?: number }> {
  return new Map(
    state.memo(admissionWebhooks).flatMap(({ name, service }) => {
      const endpoints = service && endpointsOf(state, service);
      return service && endpoints?.ready && !backendFault(state, service)
        ? [[name, endpoints]]
        : [];
    }),
  );
}

/** Calls to a webhook stop failing when it is removed, is made to fail open, or gets its backend again. */
export function repairedAt(
  state: ClusterView,
  { kind, name }: ObjectRef,
  error: string,
): number | undefined {
  if (kind !== 'Webhook') return undefined;
  const webhooks = state.memo(webhooksByName).get(name);
  if (!webhooks) {
    const read = WEBHOOK_KINDS.every(each => state.list(each).complete);
    return read ? Infinity : undefined;
  }
  if (!webhooks.some(each => each.failsClosed)) return Infinity;
  const backend = state.memo(backendsWell).get(name);
  return backend && /no endpoints|not found/.test(error)
    ? Infinity
    : backend?.changedAt;
}
