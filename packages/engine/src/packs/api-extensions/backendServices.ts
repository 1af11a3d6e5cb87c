import { ClusterView } from '../../core/ClusterView';
import { distinct } from '../../core/collections';
import { admissionWebhooks } from '../../model/admissionWebhooks';
import {
  APIService,
  CustomResourceDefinition,
  Service,
} from '../../model/kinds/apiServer';

/** The CRDs at hand that have a conversion webhook. */
export function convertedResources(
  state: ClusterView,
): CustomResourceDefinition[] {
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
