import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { Finding } from '../../core/Finding';
import { quote, sentences } from '../../core/prose';
import { describeRef, fullName, ref, refOf } from '../../core/refs';
import {
  AdmissionWebhook,
  admissionWebhooks,
  blocksPods,
  consequenceOf,
} from '../../model/admissionWebhooks';
import { Service } from '../../model/kinds/apiServer';
import { mentionedIn } from '../../model/mentionedIn';
import { backendFault, endpointsOf } from '../../model/serviceBackend';
import { CallFailure, callFailures, meaningOf } from './callFailures';

export interface FailingWebhook extends AdmissionWebhook {
  failure: CallFailure;
}

/** Webhooks whose calls fail although state shows nothing wrong with their backend. */
export function failingWebhooks(state: ClusterView): FailingWebhook[] {
  return state.memo(admissionWebhooks).flatMap(each => {
    const failure = state.memo(callFailures).get(each.name);
    const { service } = each.webhook.clientConfig;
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

export const webhookCallFailing: Check = {
  id: 'webhook-call-failing',
  subject: 'apiServer',
  finds:
    'Critical. A condition, or Events over 2 min or more, show failed calls to a backend that looks well.',
  graceSeconds: 300,
  run(state) {
    const byBackend = Map.groupBy(
      state.memo(failingWebhooks),
      ({ webhook, name }) =>
        webhook.clientConfig.service
          ? fullName(webhook.clientConfig.service)
          : name,
    );
    return [...byBackend].map(([identity, webhooks]): Finding => {
      const [first] = webhooks;
      const { configuration, webhook, name, failure } = first;
      const { service } = webhook.clientConfig;
      return {
        object: refOf(configuration),
        identity,
        severity: 'critical',
        title: `Calls to webhook ${name} fail`,
        effect: `calls to webhook ${name} fail`,
        explanation: sentences(
          `The API server cannot call webhook ${name} of ${describeRef(configuration)}: ${quote(failure.message.replace(/^.*?failed to call webhook: /s, ''), 260)}`,
          meaningOf(failure.message),
          consequenceOf(first),
        ),
        evidence: failure.evidence,
        since: failure.since,
        clusterWide: webhooks.some(blocksPods),
        dependsOn: [
          ...mentionedIn(state, failure.message),
          ...(service ? [ref(Service, service.name, service.namespace)] : []),
        ],
        alsoAbout: webhooks.map(each => ref('Webhook', each.name)),
        values: {
          webhook: name,
          service: service?.name,
          serviceNamespace: service?.namespace,
        },
      };
    });
  },
};
