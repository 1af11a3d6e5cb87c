import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { conditionEvidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { Condition } from '../../core/metadata';
import { changedAt, conditionOf } from '../../core/objects';
import { listed, quote, sentences } from '../../core/prose';
import { fullName, ref, refOf } from '../../core/refs';
import { earliest } from '../../core/time';
import { APIService, Service } from '../../model/kinds/apiServer';
import { mentionedIn } from '../../model/mentionedIn';
import { nodesIfAllDown } from '../../model/noReadyNode';
import { backendFault } from '../../model/serviceBackend';
import { meaningOf } from './callFailures';
import { deadWebhooks } from './deadWebhooks';

export function unavailableApis(
  state: ClusterView,
): { api: APIService; condition: Condition }[] {
  return state.known(APIService).flatMap(api => {
    const condition = conditionOf(api, 'Available', 'False');
    return condition ? [{ api, condition }] : [];
  });
}

export const apiServiceUnavailable: Check = {
  id: 'apiservice-unavailable',
  subject: 'apiServer',
  finds: 'Critical. `Available=False`.',
  graceSeconds: 300,
  run(state) {
    const byBackend = Map.groupBy(state.memo(unavailableApis), ({ api }) =>
      fullName(api.spec.service ?? api.metadata),
    );
    return [...byBackend].map(([identity, group]): Finding => {
      const [{ api, condition }] = group;
      const { service } = api.spec;
      const { name } = api.metadata;
      const fault = service && backendFault(state, service);
      const sharing = state
        .memo(deadWebhooks)
        .filter(dead => fullName(dead.service) === identity);
      return {
        object: refOf(api),
        identity,
        severity: 'critical',
        title: `APIService ${name} is unavailable${group.length > 1 ? `, with ${group.length - 1} more` : ''}`,
        effect: `APIService ${name} is unavailable`,
        explanation: sentences(
          `The API server cannot reach the backend of ${listed(
            group.map(each => each.api.metadata.name),
            2,
          )} (${condition.reason}):`,
          fault ? `${fault.text}.` : quote(condition.message, 240),
          !fault && meaningOf(condition.message ?? ''),
          'That API answers 503, and no namespace can finish deleting.',
        ),
        evidence: [
          ...group
            .slice(0, 3)
            .map(each => conditionEvidence(each.api, each.condition)),
          ...(fault ? [fault.evidence] : []),
        ],
        since: earliest(group.map(each => changedAt(each.condition))),
        dependsOn: [
          refOf(api),
          ...mentionedIn(state, condition.message),
          ...(service ? [ref(Service, service.name, service.namespace)] : []),
          ...sharing.map(dead => ref('Webhook', dead.webhooks[0].name)),
          ...nodesIfAllDown(state),
        ],
        alsoAbout: group.map(each => refOf(each.api)),
        values: {
          service: service?.name,
          serviceNamespace: service?.namespace,
        },
      };
    });
  },
};
