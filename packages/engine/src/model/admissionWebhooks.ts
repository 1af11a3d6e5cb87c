import { ClusterView } from '../core/ClusterView';
import { selects } from '../core/objects';
import { TextMap } from '../core/shape';
import {
  Webhook,
  WEBHOOK_KINDS,
  WebhookConfiguration,
} from './kinds/apiServer';
import { ServiceReference } from './kinds/backend';
import { namespaceLabels } from './namespaceLabels';

export interface AdmissionWebhook {
  configuration: WebhookConfiguration;
  webhook: Webhook;
  name: string;
  service?: ServiceReference;
  failsClosed: boolean;
}

interface AdmissionRequest {
  group: string;
  resource: string;
  operation: string;
  namespace?: string;
  labels: TextMap;
}

/** A webhook is switched off by emptying its rules or, as Istio does, with a selector that says so. */
function isInUse({ rules, objectSelector }: Webhook): boolean {
  return (
    rules.length > 0 &&
    !Object.values(objectSelector.matchLabels).includes('never-match')
  );
}

/** Those that fail closed first. */
export function admissionWebhooks(state: ClusterView): AdmissionWebhook[] {
  return WEBHOOK_KINDS.flatMap(kind => state.known(kind))
    .flatMap(configuration =>
      configuration.webhooks.filter(isInUse).map(webhook => ({
        configuration,
        webhook,
        name: webhook.name ?? configuration.metadata.name,
        service: webhook.clientConfig.service,
        failsClosed: webhook.failurePolicy !== 'Ignore',
      })),
    )
    .sort((a, b) => Number(b.failsClosed) - Number(a.failsClosed));
}

/** Whether a rule's groups, resources or operations include `value`. `pods/*` includes `pods` itself. */
export function covers(listing: readonly string[], value: string): boolean {
  return listing.some(each => [value, `${value}/*`, '*', '*/*'].includes(each));
}

/** Whether a webhook's rules and selectors match a request. Its CEL conditions are not evaluated. */
export function intercepts(
  state: ClusterView,
  webhook: Webhook,
  request: AdmissionRequest,
): boolean {
  const { group, resource, operation, namespace = '', labels } = request;
  return (
    webhook.rules.some(
      rule =>
        rule.scope !== 'Cluster' &&
        covers(rule.apiGroups, group) &&
        covers(rule.resources, resource) &&
        covers(rule.operations, operation),
    ) &&
    selects(webhook.namespaceSelector, namespaceLabels(state, namespace)) &&
    selects(webhook.objectSelector, labels)
  );
}
