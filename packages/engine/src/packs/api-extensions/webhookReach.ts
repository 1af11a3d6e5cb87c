import { distinct } from '../../core/collections';
import { describeSelector } from '../../core/describeSelector';
import { selects } from '../../core/objects';
import { listed } from '../../core/prose';
import { Reach } from '../../core/Reach';
import { AdmissionWebhook, covers } from '../../model/admissionWebhooks';
import {
  MutatingWebhookConfiguration,
  Webhook,
} from '../../model/kinds/apiServer';

type Rule = Webhook['rules'][number];

/** What any workload writes in order to start or to be deployed, by API group. */
const NEEDED = Object.entries({
  '': [
    'pods',
    'pods/binding',
    'services',
    'configmaps',
    'secrets',
    'serviceaccounts',
  ],
  apps: ['deployments', 'replicasets', 'statefulsets', 'daemonsets'],
  batch: ['jobs', 'cronjobs'],
  'apps.openshift.io': ['deploymentconfigs'],
});

/** Rules seldom give their scope, and these are in no namespace. */
const CLUSTER_SCOPED =
  /^(nodes|namespaces|persistentvolumes|customresourcedefinitions|cluster\w+|\w+classes)(\/|$)/;

function isNeeded({ apiGroups, resources, operations }: Rule): boolean {
  return (
    (covers(operations, 'CREATE') || covers(operations, 'UPDATE')) &&
    NEEDED.some(
      ([group, needed]) =>
        covers(apiGroups, group) &&
        needed.some(resource => covers(resources, resource)),
    )
  );
}

function targetsOf({ apiGroups, resources }: Rule): string[] {
  return resources
    .filter(each => !CLUSTER_SCOPED.test(each))
    .map(each =>
      each.startsWith('*') ? `${listed(apiGroups)} objects` : each,
    );
}

/** Who feels it when calls to a webhook fail. Its CEL conditions are not evaluated. */
export function webhookReach({
  configuration,
  webhook: { namespaceSelector, objectSelector, rules },
  failsClosed,
}: AdmissionWebhook): Reach[] {
  const namespaced = rules.filter(rule => rule.scope !== 'Cluster');
  const needed = namespaced.some(isNeeded);
  const some = (only: string) => [{ namespaceSelector, only }];

  if (!failsClosed) {
    // Requests pass, but a pod may start without its sidecar or credentials.
    return needed && configuration.kind === MutatingWebhookConfiguration.kind
      ? some('workloads that rely on what the webhook adds')
      : [];
  }
  if (!needed) {
    const targets = distinct(namespaced.flatMap(targetsOf));
    return targets.length ? some(`requests for ${listed(targets)}`) : [];
  }
  // A selector that lets objects opt out still selects the ordinary workload.
  return selects(objectSelector, {})
    ? [{ namespaceSelector }]
    : some(`workloads labelled ${describeSelector(objectSelector)}`);
}
