import { Check } from '../../core/Check';
import { evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { FAILED_CALLS, FAILURE_WINDOW } from '../../core/Probes';
import { ref, refOf } from '../../core/refs';
import { formatDuration } from '../../core/time';
import {
  admissionWebhooks,
  consequenceOf,
} from '../../model/admissionWebhooks';
import { Service } from '../../model/kinds/apiServer';

/** The only sign of a fail-open webhook whose backend is ready but cannot be called. */
export const webhookFailureRate: Check = {
  id: 'webhook-failure-rate',
  subject: 'apiServer',
  finds:
    'Warning. `/metrics` counted 3 failed calls within 10 min, the last within 3 min. Critical if they failed closed.',
  graceSeconds: 300,
  probe: '/metrics',
  looksBackMs: FAILURE_WINDOW,
  run: state =>
    (state.probes.webhookFailures ?? []).flatMap(
      ({ webhook: name, failedOpen, failedClosed, from, to }): Finding[] => {
        const webhook = state
          .memo(admissionWebhooks)
          .find(each => each.name === name);
        const count = failedOpen + failedClosed;
        if (!webhook || count < FAILED_CALLS) return [];
        const { service } = webhook.webhook.clientConfig;
        const counted = `${count} failed calls to webhook ${name} in ${formatDuration(to - from)}`;
        return [
          {
            object: refOf(webhook.configuration),
            identity: name,
            severity: failedClosed ? 'critical' : 'warning',
            title: `Calls to webhook ${name} keep failing`,
            explanation: `One API server counted ${counted}. ${consequenceOf(webhook)} The API server's log has the error.`,
            evidence: [
              evidence(webhook.configuration, `/metrics: ${counted}`, to),
            ],
            dependsOn: [
              ref('Webhook', name),
              ...(service
                ? [ref(Service, service.name, service.namespace)]
                : []),
            ],
            role: 'symptom',
            values: {
              webhook: name,
              service: service?.name,
              serviceNamespace: service?.namespace,
            },
          },
        ];
      },
    ),
};
