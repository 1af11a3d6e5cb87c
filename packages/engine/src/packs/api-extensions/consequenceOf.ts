import { distinct } from '../../core/collections';
import { listed } from '../../core/prose';
import { AdmissionWebhook } from '../../model/admissionWebhooks';

/** What a failure of this webhook does to requests. */
export function consequenceOf({
  webhook,
  failsClosed,
}: AdmissionWebhook): string {
  const resources = distinct(webhook.rules.flatMap(rule => rule.resources));
  const guarded = resources.some(each => each.startsWith('*'))
    ? 'the resources that it matches'
    : listed(resources);
  return failsClosed
    ? `It fails closed, so requests for ${guarded} are refused.`
    : `It fails open, so requests for ${guarded} pass without it, after up to ${webhook.timeoutSeconds ?? 10} s, and no event says so.`;
}
