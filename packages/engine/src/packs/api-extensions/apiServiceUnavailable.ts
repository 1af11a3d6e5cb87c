import { Check } from '../../core/Check';
import { present } from '../../core/collections';
import { conditionEvidence } from '../../core/evidence';
import { changedAt } from '../../core/objects';
import { listed, quote, sentences } from '../../core/prose';
import { fullName, refOf, refsOf } from '../../core/refs';
import { earliest } from '../../core/time';
import { mentionedIn } from '../../model/mentionedIn';
import { nodesIfAllDown } from '../../model/nodeOutage';
import { backendFault } from '../../model/serviceBackend';
import { backendValues, serviceRef, unavailableApis } from './backendServices';
import { meaningOf } from './callFailures';
import { deadWebhooksAt } from './deadWebhooks';

export const apiServiceUnavailable: Check = {
  id: 'apiservice-unavailable',
  acceptsRows: true,
  subject: 'apiServer',
  finds: 'Critical. `Available=False`.',
  graceSeconds: 300,
  *run(state) {
    const byBackend = Map.groupBy(state.memo(unavailableApis), ({ api }) =>
      fullName(api.spec.service ?? api.metadata),
    );
    for (const [identity, group] of byBackend) {
      const [{ api, condition }] = group;
      const { service } = api.spec;
      const { name } = api.metadata;
      const fault = service && backendFault(state, service);
      const names = group.map(each => each.api.metadata.name);
      const shown = group.map(each =>
        conditionEvidence(each.api, each.condition),
      );
      yield {
        object: refOf(api),
        identity,
        severity: 'critical',
        title: `APIService ${name} is unavailable${group.length > 1 ? `, with ${group.length - 1} more` : ''}`,
        effect: `APIService ${name} is unavailable`,
        explanation: sentences(
          `The API server cannot reach the backend of ${listed(names, 2)} (${condition.reason}):`,
          fault ? `${fault.text}.` : quote(condition.message, 240),
          !fault && meaningOf(condition.message ?? ''),
          'That API answers 503, and no namespace can finish deleting.',
        ),
        evidence: present(shown.slice(0, 3), fault?.evidence),
        since: earliest(group.map(each => changedAt(each.condition))),
        dependsOn: refsOf(
          api,
          mentionedIn(state, condition.message),
          serviceRef(service),
          deadWebhooksAt(state, identity),
          nodesIfAllDown(state),
        ),
        alsoAbout: group.map(each => refOf(each.api)),
        reach: { only: `users of ${listed(names, 2)}` },
        values: backendValues(service),
      };
    }
  },
};
