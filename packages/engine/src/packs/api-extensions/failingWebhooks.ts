import { ClusterView } from '../../core/ClusterView';
import {
  AdmissionWebhook,
  admissionWebhooks,
} from '../../model/admissionWebhooks';
import { backendFault, endpointsOf } from '../../model/serviceBackend';
import { CallFailure, callFailures } from './callFailures';

interface FailingWebhook extends AdmissionWebhook {
  failure: CallFailure;
}

/** Webhooks whose calls fail although state shows nothing wrong with their backend. */
export function failingWebhooks(state: ClusterView): FailingWebhook[] {
  return state.memo(admissionWebhooks).flatMap(each => {
    const failure = state.memo(callFailures).get(each.name);
    const { service } = each;
    // Only a webhook that fails closed causes such errors, so this one has been changed since.
    if (
      !failure ||
      !each.failsClosed ||
      (service && backendFault(state, service))
    )
      return [];
    const changed = service && endpointsOf(state, service).changedAt;
    const recovered =
      changed !== undefined &&
      (changed > (failure.lastAt ?? state.now) ||
        (/no endpoints|not found/.test(failure.message) &&
          changed > (failure.since ?? state.now)));
    return recovered ? [] : [{ ...each, failure }];
  });
}
