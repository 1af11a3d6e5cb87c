import { ClusterView } from '../core/ClusterView';
import { distinct } from '../core/collections';
import { ClusterServiceVersion } from '../packs/olm/kinds';
import { admissionWebhooks } from './admissionWebhooks';
import {
  APIService,
  CustomResourceDefinition,
  Service,
} from './kinds/apiServer';

/** The CRDs at hand that have a conversion webhook; operators' CSVs name theirs. */
export function convertedResources(
  state: ClusterView,
): CustomResourceDefinition[] {
  for (const csv of state.known(ClusterServiceVersion)) {
    if (csv.status.phase === 'Succeeded') continue;
    csv.spec.webhookdefinitions
      .flatMap(each => each.conversionCRDs)
      .forEach(name => state.get(CustomResourceDefinition, name));
  }
  return state
    .known(CustomResourceDefinition)
    .filter(each => each.spec.conversion.strategy === 'Webhook');
}

/** The Services behind webhooks and APIServices. */
export function backendServices(state: ClusterView): Service[] {
  const references = [
    ...state
      .memo(admissionWebhooks)
      .map(each => each.webhook.clientConfig.service),
    ...state
      .memo(convertedResources)
      .map(each => each.spec.conversion.webhook.clientConfig.service),
    ...state.known(APIService).map(each => each.spec.service),
  ];
  return distinct(
    references.map(
      each => each && state.get(Service, each.name, each.namespace).object,
    ),
  );
}
