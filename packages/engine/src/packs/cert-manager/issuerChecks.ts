import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { groupsOf } from '../../core/collections';
import { Finding } from '../../core/Finding';
import { plural, quote } from '../../core/prose';
import { describeRef, ObjectRef, refKey, refOf, refsOf } from '../../core/refs';
import { earliest, timeOf } from '../../core/time';
import { mentionedIn } from '../../model/mentionedIn';
import { serviceNamedIn } from '../../model/namedInError';
import { isHomeOfPlatform } from '../../model/platform';
import { resourceCheck } from '../../model/resourceCheck';
import { controller } from './components';
import { decisiveStep, Issuance, issuances } from './issuance';
import {
  AnyIssuer,
  Certificate,
  ClusterIssuer,
  Issuer,
  issuerOf,
} from './kinds';

export const issuerNotReady = resourceCheck<AnyIssuer>({
  id: 'issuer-not-ready',
  subject: 'certManager',
  finds:
    "Warning. A ClusterIssuer or an Issuer is not ready. Info if it is a tenant's own.",
  graceSeconds: 600,
  acceptsRows: true,
  kinds: [ClusterIssuer, Issuer],
  controller,
  refine: (issuer, { state, finding }) => ({
    explanation: `${finding.explanation} None of its certificates is issued or renewed.`,
    // A CA's own key pair is often a Certificate's Secret.
    dependsOn: refsOf(
      finding.dependsOn,
      issuer.spec.ca.secretName &&
        state
          .known(Certificate, issuer.metadata.namespace)
          .filter(each => each.spec.secretName === issuer.spec.ca.secretName),
    ),
    reach: { usersOf: refOf(issuer) },
  }),
});

/** The issuer's credentials or its way to the DNS provider or the CA, rather than one certificate's names. */
const NO_ACCESS =
  /\b(401|403|503)\b|unauthori[sz]ed|not authori[sz]ed|forbidden|access.?denied|permission denied|authenticat|credential|invalid.{0,30}(token|key|header)|expired.?token|secrets? \\?"[^"]+" not found|redacted AWS SDK error|sealed|x509: |connection refused|i\/o timeout|Client\.Timeout|no such host|unable to handle the request|could not find the requested resource/i;
const NO_ACCOUNT = /accountDoesNotExist|account is not valid|Account ID/i;
const NO_ISSUER = /Referenced \\?"\w+\\?" not found/;

function liesWithIssuer(issuance: Issuance): boolean {
  const { step, error = '' } = decisiveStep(issuance) ?? {};
  if (!step) return false;
  // The name has been proved, so only the solver can be failing.
  if (step.status.state === 'valid' || NO_ACCOUNT.test(error)) return true;
  // A name that never worked is a slip of the pen.
  if (NO_ISSUER.test(error))
    return timeOf(issuance.certificate.status.notAfter) !== undefined;
  // Once a challenge is presented, and for HTTP-01 throughout, errors are about the certificate's own host.
  const callsProvider =
    step.kind === 'Challenge'
      ? step.spec.type?.toUpperCase() === 'DNS-01' && !step.status.presented
      : !/acme:|acme\/|is not allowed/.test(error) &&
        !step.status.conditions.some(each => each.type === 'Denied');
  return callsProvider && NO_ACCESS.test(error);
}

function failure(
  state: ClusterView,
  issuer: ObjectRef,
  stuck: Issuance[],
): Finding {
  const ends = ({ certificate }: Issuance) =>
    timeOf(certificate.status.notAfter) ?? Number.MAX_SAFE_INTEGER;
  const [first] = stuck.toSorted((a, b) => ends(a) - ends(b));
  const { error } = decisiveStep(first) ?? {};
  const isShared =
    !issuer.namespace || isHomeOfPlatform(state, issuer.namespace);
  const count = plural(stuck.length, 'certificate');
  return {
    object: issuer,
    severity: isShared ? 'warning' : 'info',
    title: `${describeRef(issuer)} fails to issue ${count}`,
    explanation: `${describeRef(issuer)} fails to issue ${count}: ${quote(error, 380)} ${describeRef(first.certificate)} ${first.complaint.fault}.`,
    evidence: stuck.slice(0, 5).flatMap(each => decisiveStep(each)!.evidence),
    since: earliest(stuck.map(each => decisiveStep(each)?.complaint.since)),
    onset: 'or-earlier',
    dependsOn: refsOf(
      mentionedIn(state, error),
      issuer,
      isShared && serviceNamedIn(state, error),
    ),
    explains: stuck.map(each => refOf(each.certificate)),
    reach: { usersOf: issuer },
    values: { namespace: issuer.namespace ?? 'default' },
  };
}

export const issuerFailing: Check = {
  id: 'issuer-failing',
  subject: 'certManager',
  finds:
    'Warning. An issuer that looks ready is refused by its DNS provider or CA.',
  graceSeconds: 900,
  runbook: issuerNotReady.id,
  run: state =>
    groupsOf(state.memo(issuances).filter(liesWithIssuer), each => {
      const issuer = issuerOf(each.certificate);
      return issuer && refKey(issuer);
    }).flatMap(stuck => {
      const issuer = issuerOf(stuck[0].certificate);
      return issuer ? failure(state, issuer, stuck) : [];
    }),
};
