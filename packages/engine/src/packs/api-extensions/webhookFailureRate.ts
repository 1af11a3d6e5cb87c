import { Check } from '../../core/Check';
import { evidence } from '../../core/evidence';
import { FAILED_CALLS, FAILURE_WINDOW } from '../../core/Probes';
import { ref, refOf, refsOf } from '../../core/refs';
import { formatDuration } from '../../core/time';
import { admissionWebhooks } from '../../model/admissionWebhooks';
import { backendValues, serviceRef } from './backendServices';
import { consequenceOf } from './consequenceOf';
import { webhookReach } from './webhookReach';

/** The only sign of a fail-open webhook whose backend is ready but cannot be called. */
export const webhookFailureRate: Check = {
  id: 'webhook-failure-rate',
  subject: 'apiServer',
  finds:
    'Warning. `/metrics` counted 3 failed calls within 10 min, the last within 3 min. Critical if they failed closed.',
  graceSeconds: 300,
  probe: '/metrics',
  looksBackMs: FAILURE_WINDOW,
  *run(state) {
    for (const counts of state.probes.webhookFailures ?? []) {
      const { webhook: name, failedOpen, failedClosed, from, to } = counts;
      const webhook = state
        .memo(admissionWebhooks)
        .find(each => each.name === name);
      const count = failedOpen + failedClosed;
      if (!webhook || count < FAILED_CALLS) continue;
      const { configuration, service } = webhook;
      const counted = `${count} failed calls to webhook ${name} in ${formatDuration(to - from)}`;
      yield {
        object: refOf(configuration),
        identity: name,
        severity: failedClosed ? 'critical' : 'warning',
        title: `Calls to webhook ${name} keep failing`,
        explanation: `One API server counted ${counted}. ${consequenceOf(webhook)} The API server's log has the error.`,
        evidence: [evidence(configuration, `/metrics: ${counted}`, to)],
        dependsOn: refsOf(ref('Webhook', name), serviceRef(service)),
        reach: webhookReach(webhook),
        role: 'symptom',
        values: backendValues(service, name),
      };
    }
  },
};
