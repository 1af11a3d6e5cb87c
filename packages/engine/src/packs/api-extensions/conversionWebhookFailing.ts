import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { present } from '../../core/collections';
import { Finding } from '../../core/Finding';
import { listed, quote, sentences } from '../../core/prose';
import { fullName, ref, refOf, refsOf } from '../../core/refs';
import { earliest } from '../../core/time';
import { CustomResourceDefinition } from '../../model/kinds/apiServer';
import {
  likelyDefinition,
  lookUpDefinitions,
} from '../../model/lookUpDefinitions';
import {
  backendFault,
  BackendFault,
  endpointsOf,
} from '../../model/serviceBackend';
import { allWarnings } from '../../model/warnings';
import {
  backendValues,
  convertedResources,
  serviceRef,
} from './backendServices';
import { CallFailure, conversionFailures, meaningOf } from './callFailures';
import { deadWebhooksAt } from './deadWebhooks';
import { conversionRef } from './webhookMessages';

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

function* fromState(state: ClusterView): Iterable<Finding> {
  const byBackend = Map.groupBy(brokenDefinitions(state), ({ crd }) =>
    fullName(crd.spec.conversion.webhook.clientConfig.service ?? crd.metadata),
  );
  for (const [identity, group] of byBackend) {
    const [{ crd, fault, failure }] = group.sort(
      (a, b) => Number(!a.failure) - Number(!b.failure),
    );
    const { service } = crd.spec.conversion.webhook.clientConfig;
    const names = listed(
      group.map(each => each.crd.metadata.name),
      2,
    );
    const sharing = deadWebhooksAt(state, identity);
    yield {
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
      evidence: present(fault?.evidence, failure?.evidence),
      since: earliest([fault?.since, failure?.since]),
      onset: 'or-earlier',
      dependsOn: refsOf(aliasOf(crd), serviceRef(service), sharing),
      alsoAbout: group.flatMap(each => [refOf(each.crd), aliasOf(each.crd)]),
      reach: { only: `users of ${names}` },
      values: backendValues(service),
    };
  }
}

/** Errors about a CRD that is not at hand. Asking for it lets the next judgement do better. */
function* fromErrors(state: ClusterView): Iterable<Finding> {
  const known = state
    .known(CustomResourceDefinition)
    .map(crd => aliasOf(crd).name);
  for (const [alias, failure] of state.memo(conversionFailures)) {
    const name = likelyDefinition(alias);
    const guess = state.get(CustomResourceDefinition, name);
    // The CRD is gone, or has an irregular plural and is found only among all.
    if (guess.state === 'missing') state.list(CustomResourceDefinition);
    if (guess.state !== 'unread' || known.includes(alias)) continue;
    yield {
      object: ref(CustomResourceDefinition, name),
      severity: 'critical',
      title: `The conversion webhook of ${name} is failing`,
      explanation: `The API server cannot convert ${alias} between versions: ${quote(failure.message)} ${EFFECT}`,
      evidence: failure.evidence,
      since: failure.since,
      reach: { only: `users of ${name}` },
      alsoAbout: [ref('ConversionWebhook', alias)],
    };
  }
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
