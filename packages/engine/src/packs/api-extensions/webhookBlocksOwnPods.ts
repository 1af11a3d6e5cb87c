import { Check } from '../../core/Check';
import { Finding } from '../../core/Finding';
import { describeRef } from '../../core/refs';
import { deadWebhookFinding, deadWebhooks } from './deadWebhooks';

export const webhookBlocksOwnPods: Check = {
  id: 'webhook-blocks-own-pods',
  subject: 'apiServer',
  finds:
    'Critical. A webhook without a backend fails closed, and matches its own missing pods.',
  graceSeconds: 120,
  run: state =>
    state
      .memo(deadWebhooks)
      .filter(dead => dead.deadlocked)
      .map((dead): Finding => {
        const [{ name, configuration }] = dead.webhooks;
        return {
          ...deadWebhookFinding(dead, state.now),
          title: `Webhook ${name} blocks its own pods`,
          effect: `webhook ${name} blocks its own pods`,
          explanation: `Webhook ${name} fails closed and matches pods in its own namespace. ${dead.fault.text}, so the pod that would serve it is refused, like every other pod that it matches. This deadlock ends only when ${describeRef(configuration)} is changed.`,
          role: 'root',
        };
      }),
};
