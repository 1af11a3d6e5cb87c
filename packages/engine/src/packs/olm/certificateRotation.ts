import { ClusterView } from '../../core/ClusterView';
import { evidence } from '../../core/evidence';
import { KubeObject } from '../../core/Kind';
import { fullName, refOf, refsOf } from '../../core/refs';
import { DAY, HOUR, isoTime, timeOf } from '../../core/time';
import { admissionWebhooks } from '../../model/admissionWebhooks';
import { expiryCheck, Renewable } from '../../model/expiryCheck';
import {
  APIService,
  CustomResourceDefinition,
} from '../../model/kinds/apiServer';
import { ClusterServiceVersion } from './kinds';
import { olmController } from './olmItself';

/** OLM never clears the date, and a successor takes the certificate over. */
function needsCertificate({ spec, status }: ClusterServiceVersion): boolean {
  return (
    spec.webhookdefinitions.length + spec.apiservicedefinitions.owned.length >
      0 && !/^(Replacing|Deleting)$/.test(status.phase ?? '')
  );
}

function isBundleAtHand(
  state: ClusterView,
  { metadata: { name, namespace }, spec }: ClusterServiceVersion,
): boolean {
  const isOwn = ({ metadata: { labels } }: KubeObject) =>
    labels['olm.owner'] === name && labels['olm.owner.namespace'] === namespace;
  return (
    state
      .memo(admissionWebhooks)
      .some(
        ({ configuration, webhook }) =>
          isOwn(configuration) && webhook.clientConfig.authorities.length,
      ) ||
    state
      .known(APIService)
      .some(each => isOwn(each) && each.spec.authorities.length) ||
    spec.webhookdefinitions
      .flatMap(each => each.conversionCRDs)
      .map(each => state.get(CustomResourceDefinition, each).object)
      .some(
        each => each?.spec.conversion.webhook.clientConfig.authorities.length,
      )
  );
}

function certificateOf(
  state: ClusterView,
  csv: ClusterServiceVersion,
): Renewable[] {
  const renewsAt = timeOf(csv.status.certsRotateAt);
  if (renewsAt === undefined || !needsCertificate(csv)) return [];
  // An install that fails after it has rotated leaves the old date for good. The bundle has the true one, and checks of its own.
  if (renewsAt <= state.now && isBundleAtHand(state, csv)) return [];
  return [
    {
      what: `OLM's serving certificate for ${fullName(csv.metadata)}`,
      object: refOf(csv),
      renewsAt,
      overdueAt: renewsAt + 12 * HOUR,
      notAfter: renewsAt + DAY,
      effect: "the API server's calls to the operator's webhooks and APIs fail",
      refine: () => ({
        evidence: [evidence(csv, `certsRotateAt: ${isoTime(renewsAt)}`)],
        dependsOn: refsOf(csv, olmController(state, 'olm-operator')),
      }),
    },
  ];
}

export const certificateRotation = expiryCheck({
  id: 'operator-certificate-rotation',
  finds:
    "Warning. A CSV's `certsRotateAt` passed 12 h ago, and no CA bundle of the operator was read.",
  graceSeconds: 0,
  list: state =>
    state
      .known(ClusterServiceVersion)
      .flatMap(csv => certificateOf(state, csv)),
});
