import { ClusterView } from '../../core/ClusterView';
import { distinct } from '../../core/collections';
import { Finding } from '../../core/Finding';
import { Condition } from '../../core/metadata';
import { conditionOf } from '../../core/objects';
import { ObjectRef, ref } from '../../core/refs';
import { admissionWebhooks } from '../../model/admissionWebhooks';
import {
  APIService,
  CustomResourceDefinition,
  Service,
} from '../../model/kinds/apiServer';
import { ServiceReference } from '../../model/kinds/backend';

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
    ...state.memo(admissionWebhooks).map(each => each.service),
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

export function unavailableApis(
  state: ClusterView,
): { api: APIService; condition: Condition }[] {
  return state.known(APIService).flatMap(api => {
    const condition = conditionOf(api, 'Available', 'False');
    return condition ? [{ api, condition }] : [];
  });
}

export function serviceRef(
  service: ServiceReference | undefined,
): ObjectRef | undefined {
  return service && ref(Service, service.name, service.namespace);
}

/** The runbooks' placeholders for a backend. */
export function backendValues(
  service: ServiceReference | undefined,
  webhook?: string,
): Finding['values'] {
  return {
    webhook,
    service: service?.name,
    serviceNamespace: service?.namespace,
  };
}
