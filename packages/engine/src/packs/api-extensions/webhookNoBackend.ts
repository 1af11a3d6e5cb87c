import { Check } from '../../core/Check';
import { distinct } from '../../core/collections';
import { Finding } from '../../core/Finding';
import { listed } from '../../core/prose';
import { describeRef, fullName } from '../../core/refs';
import { consequenceOf } from './consequenceOf';
import { deadWebhookFinding, deadWebhooks } from './deadWebhooks';

export const webhookNoBackend: Check = {
  id: 'webhook-no-backend',
  subject: 'apiServer',
  finds:
    "Critical. A webhook's Service is missing, lacks the port, or has no ready endpoint. Warning if it fails open.",
  graceSeconds: 300,
  run: state =>
    state
      .memo(deadWebhooks)
      .filter(dead => !dead.deadlocked)
      .map((dead): Finding => {
        const [first] = dead.webhooks;
        const names = distinct(dead.webhooks.map(each => each.name));
        const mode = first.failsClosed ? 'closed' : 'open';
        return {
          ...deadWebhookFinding(dead, state.now),
          title: `Webhook ${first.name} has no backend at Service ${fullName(dead.service)}, and fails ${mode}`,
          effect: `webhook ${first.name} ${first.failsClosed ? 'refuses requests' : 'is skipped'}`,
          explanation: `${names.length > 1 ? 'Webhooks' : 'Webhook'} ${listed(names)} of ${describeRef(first.configuration)} cannot be called: ${dead.fault.text}. ${consequenceOf(first)}`,
        };
      }),
};
