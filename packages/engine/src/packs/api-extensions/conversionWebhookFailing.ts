import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { Finding } from '../../core/Finding';
import { listed, quote, sentences } from '../../core/prose';
import { fullName, ref, refOf } from '../../core/refs';
import { earliest } from '../../core/time';
import { CustomResourceDefinition, Service } from '../../model/kinds/apiServer';
import {
  likelyDefinition,
  lookUpDefinitions,
} from '../../model/lookUpDefinitions';
import { conversionRef } from './webhookMessages';
import {
  backendFault,
  BackendFault,
  endpointsOf,
} from '../../model/serviceBackend';
import { allWarnings } from '../../model/warnings';
import { convertedResources } from './backendServices';
import { CallFailure, conversionFailures, meaningOf } from './callFailures';
import { deadWebhooks } from './deadWebhooks';

const EFFECT =
  'Reads and writes that need another version fail, which also stalls garbage collection and namespace deletion.';

const aliasOf = ({ spec }: CustomResourceDefinition) =>
  conversionRef(spec.group, spec.names.kind);

function brokenDefinitions(state: ClusterView): {
  crd: CustomResourceDefinition;
  fault?: BackendFault;
  failure?: CallFailure;
}[] {
  return state.memo(convertedResources).flatMap(crd => {
    const { service } = crd.spec.conversion.webhook.clientConfig;
    const reported = state.memo(conversionFailures).get(aliasOf(crd).name);
    // With one version there is nothing to convert, and the webhook is never called.
    const used = reported || crd.spec.versions.length > 1;
    const fault = used && service ? backendFault(state, service) : undefined;
    const recovered =
      !fault &&
      service &&
      (endpointsOf(state, service).changedAt ?? 0) >
        (reported?.lastAt ?? state.now);
    const failure = recovered ? undefined : reported;
    return fault || failure ? [{ crd, fault, failure }] : [];
  });
}

function fromState(state: ClusterView): Finding[] {
  const byBackend = Map.groupBy(brokenDefinitions(state), ({ crd }) =>
    fullName(crd.spec.conversion.webhook.clientConfig.service ?? crd.metadata),
  );
  return [...byBackend].map(([identity, group]) => {
    const [{ crd, fault, failure }] = group.sort(
      (a, b) => Number(!a.failure) - Number(!b.failure),
    );
    const { service } = crd.spec.conversion.webhook.clientConfig;
    const names = listed(
      group.map(each => each.crd.metadata.name),
      2,
    );
    const sharing = state
      .memo(deadWebhooks)
      .filter(dead => fullName(dead.service) === identity);
    return {
      object: refOf(crd),
      identity,
      severity: 'critical',
      title: `The conversion webhook of ${names} ${fault ? `has no backend at Service ${identity}` : 'is failing'}`,
      effect: `${crd.metadata.name} cannot be converted`,
      explanation: sentences(
        `The API server cannot convert ${names} between versions:`,
        fault ? `${fault.text}.` : quote(failure?.message, 260),
        !fault && meaningOf(failure?.message ?? ''),
        EFFECT,
      ),
      evidence: [
        ...(fault ? [fault.evidence] : []),
        ...(failure?.evidence ?? []),
      ],
      since: earliest([fault?.since, failure?.since]),
      onset: 'or-earlier',
      dependsOn: [
        aliasOf(crd),
        ...(service ? [ref(Service, service.name, service.namespace)] : []),
        ...sharing.map(dead => ref('Webhook', dead.webhooks[0].name)),
      ],
      alsoAbout: group.flatMap(each => [refOf(each.crd), aliasOf(each.crd)]),
      values: { service: service?.name, serviceNamespace: service?.namespace },
    };
  });
}

/** Errors about a CRD that is not at hand. Asking for it lets the next judgement do better. */
function fromErrors(state: ClusterView): Finding[] {
  const known = state
    .known(CustomResourceDefinition)
    .map(crd => aliasOf(crd).name);
  return [...state.memo(conversionFailures)].flatMap(
    ([alias, failure]): Finding[] => {
      const name = likelyDefinition(alias);
      const guess = state.get(CustomResourceDefinition, name);
      // The CRD is gone, or has an irregular plural and is found only among all.
      if (guess.state === 'missing') state.list(CustomResourceDefinition);
      if (guess.state !== 'unread' || known.includes(alias)) return [];
      return [
        {
          object: ref(CustomResourceDefinition, name),
          severity: 'critical',
          title: `The conversion webhook of ${name} is failing`,
          explanation: `The API server cannot convert ${alias} between versions: ${quote(failure.message)} ${EFFECT}`,
          evidence: failure.evidence,
          since: failure.since,
          alsoAbout: [ref('ConversionWebhook', alias)],
        },
      ];
    },
  );
}

export const conversionWebhookFailing: Check = {
  id: 'conversion-webhook-failing',
  subject: 'apiServer',
  finds:
    "Critical. A CRD's conversion webhook has no backend, or its calls fail.",
  graceSeconds: 300,
  run(state) {
    lookUpDefinitions(state, state.memo(allWarnings));
    return [...fromState(state), ...fromErrors(state)];
  },
};
