import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { ExpirySource } from '../../core/ExpirySource';
import { Finding, Likeness } from '../../core/Finding';
import { listed, quote, sentences } from '../../core/prose';
import {
  describeRef,
  ObjectRef,
  ref,
  refKey,
  refOf,
  refsOf,
} from '../../core/refs';
import { HOUR, SECOND, timeOf } from '../../core/time';
import { leftAloneBy, partsOf } from '../../model/controllers';
import { mentionedIn } from '../../model/mentionedIn';
import { podsLackingSecret } from '../../model/podsLackingSecret';
import { resourceFinding } from '../../model/resourceCheck';
import { controller } from './components';
import { decisiveStep, Issuance, issuances } from './issuance';
import { Certificate, issuerOf, Step } from './kinds';

/** The time that a renewal may take: an hour, or less for a certificate that is short-lived. */
export function timeToRenew({ status }: Certificate): number {
  const left =
    (timeOf(status.notAfter) ?? Infinity) - (timeOf(status.renewalTime) ?? 0);
  return Math.min(HOUR, Math.max(left, 0) / 4);
}

function sameStep(issuer: ObjectRef, step: string): Likeness {
  return {
    key: `${refKey(issuer)}|${step}`,
    describe: findings => ({
      object: issuer,
      title: `${findings.length} certificates of ${describeRef(issuer)} are stuck`,
      explanation: `${listed(findings.map(each => describeRef(each.object)))} are stuck at the same step. ${findings[0].explanation}`,
    }),
  };
}

/** An HTTP-01 challenge is answered through an ingress controller. */
function solverClass(step?: Step): ObjectRef | undefined {
  const solver =
    step && 'solver' in step.spec ? step.spec.solver.http01.ingress : undefined;
  const name = solver?.ingressClassName ?? solver?.class;
  return name
    ? ref('IngressClass', name, undefined, 'networking.k8s.io')
    : undefined;
}

function findingOf(state: ClusterView, issuance: Issuance): Finding[] {
  const { certificate, complaint, steps } = issuance;
  const finding = resourceFinding(state, Certificate, certificate);
  if (!finding || (complaint.unattended && state.isRow(certificate))) return [];
  const { namespace } = certificate.metadata;
  const issuer = issuerOf(certificate);
  const why = decisiveStep(issuance);
  const error = why?.error ?? complaint.message;
  const isRenewal = complaint.stage === 'changing';
  const hasExpired = complaint.stage === 'failed';
  return [
    {
      ...finding,
      explanation: why
        ? sentences(
            `${finding.title}.`,
            `${describeRef(why.step)} ${why.complaint.fault}${why.error ? `: ${quote(why.error, 400)}` : '.'}`,
          )
        : finding.explanation,
      evidence: [...steps.flatMap(each => each.evidence), ...finding.evidence],
      graceSeconds: isRenewal
        ? timeToRenew(certificate) / SECOND
        : Number(!hasExpired) * 900,
      meanwhile: `${describeRef(certificate)} is being ${isRenewal ? 'renewed' : 'issued'}.`,
      error:
        error && (why || complaint.reason === undefined)
          ? { text: error, reporter: 'cert-manager' }
          : undefined,
      dependsOn: refsOf(
        mentionedIn(state, error),
        issuer,
        solverClass(why?.step),
        finding.dependsOn?.filter(each => each.kind !== 'CertificateRequest'),
        !why?.error && state.memoBy(partsOf, controller),
      ),
      alsoAbout: steps.map(each => refOf(each.step)),
      explains: podsLackingSecret(
        state,
        namespace,
        certificate.spec.secretName,
      ),
      alike:
        issuer && why && finding.severity !== 'info'
          ? sameStep(issuer, why.step.kind)
          : undefined,
      reach: [],
      values: { ...finding.values, certificate: certificate.metadata.name },
      ...(complaint.unattended && leftAloneBy(state, controller)),
    },
  ];
}

export const certificateStuck: Check = {
  id: 'certificate-stuck',
  subject: 'certManager',
  finds:
    'Warning. A Certificate has expired, is not ready, or is overdue for renewal.',
  graceSeconds: 900,
  acceptsRows: true,
  run: state => state.memo(issuances).flatMap(each => findingOf(state, each)),
};

export const certificateExpiries: ExpirySource = {
  runbook: certificateStuck.id,
  list: state =>
    state.known(Certificate).flatMap(certificate => {
      const notAfter = timeOf(certificate.status.notAfter);
      const renewsAt = timeOf(certificate.status.renewalTime);
      if (notAfter === undefined) return [];
      return {
        what: describeRef(certificate),
        object: refOf(certificate),
        notAfter,
        renewsAt,
        overdueAt: renewsAt && renewsAt + timeToRenew(certificate),
        values: { certificate: certificate.metadata.name },
      };
    }),
};
