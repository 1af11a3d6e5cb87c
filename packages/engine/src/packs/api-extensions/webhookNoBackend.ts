import { Check } from '../../core/Check';
import { Finding } from '../../core/Finding';
import { describeRef, fullName } from '../../core/refs';
import { consequenceOf } from '../../model/admissionWebhooks';
import {
  deadWebhookFinding,
  deadWebhooks,
  describeWebhooks,
} from './deadWebhooks';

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
        const mode = first.failsClosed ? 'closed' : 'open';
        return {
          ...deadWebhookFinding(dead, state.now),
          title: `Webhook ${first.name} has no backend at Service ${fullName(dead.service)}, and fails ${mode}`,
          effect: `webhook ${first.name} ${first.failsClosed ? 'refuses requests' : 'is skipped'}`,
          explanation: `${describeWebhooks(dead.webhooks, 3)} of ${describeRef(first.configuration)} cannot be called: ${dead.fault.text}. ${consequenceOf(first)}`,
        };
      }),
};
