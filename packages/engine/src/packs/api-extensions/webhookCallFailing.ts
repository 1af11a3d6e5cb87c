import { Check } from '../../core/Check';
import { quote, sentences } from '../../core/prose';
import { describeRef, fullName, ref, refOf, refsOf } from '../../core/refs';
import { mentionedIn } from '../../model/mentionedIn';
import { backendValues, serviceRef } from './backendServices';
import { meaningOf } from './callFailures';
import { consequenceOf } from './consequenceOf';
import { failingWebhooks } from './failingWebhooks';
import { webhookReach } from './webhookReach';

export const webhookCallFailing: Check = {
  id: 'webhook-call-failing',
  subject: 'apiServer',
  finds:
    'Critical. A condition, or Events over 2 min or more, show failed calls to a backend that looks well.',
  graceSeconds: 300,
  *run(state) {
    const byBackend = Map.groupBy(
      state.memo(failingWebhooks),
      ({ service, name }) => (service ? fullName(service) : name),
    );
    for (const [identity, webhooks] of byBackend) {
      const [first] = webhooks;
      const { configuration, service, name, failure } = first;
      yield {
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
        reach: webhooks.flatMap(webhookReach),
        dependsOn: refsOf(
          mentionedIn(state, failure.message),
          serviceRef(service),
        ),
        alsoAbout: webhooks.map(each => ref('Webhook', each.name)),
        values: backendValues(service, name),
      };
    }
  },
};
