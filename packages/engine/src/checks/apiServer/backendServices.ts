import { ClusterView } from '../../state/ClusterView';
import { ObjectOf } from '../../state/kinds';
import { distinct } from '../../util/collections';
import { admissionWebhooks } from './admissionWebhooks';

/** The CRDs at hand that have a conversion webhook; operators' CSVs name theirs. */
export function convertedResources(
  state: ClusterView,
): ObjectOf<'CustomResourceDefinition'>[] {
  for (const csv of state.known('ClusterServiceVersion')) {
    if (csv.status.phase === 'Succeeded') continue;
    csv.spec.webhookdefinitions
      .flatMap(each => each.conversionCRDs)
      .forEach(name => state.get('CustomResourceDefinition', name));
  }
  return state
    .known('CustomResourceDefinition')
    .filter(each => each.spec.conversion.strategy === 'Webhook');
}

/** The Services behind webhooks and APIServices. */
export function backendServices(state: ClusterView): ObjectOf<'Service'>[] {
  const references = [
    ...state
      .memo(admissionWebhooks)
      .map(each => each.webhook.clientConfig.service),
    ...state
      .memo(convertedResources)
      .map(each => each.spec.conversion.webhook.clientConfig.service),
    ...state.known('APIService').map(each => each.spec.service),
  ];
  return distinct(
    references.map(
      each => each && state.get('Service', each.name, each.namespace).object,
    ),
  );
}
