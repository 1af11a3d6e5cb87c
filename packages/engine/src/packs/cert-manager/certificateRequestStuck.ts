import { refsOf } from '../../core/refs';
import { resourceCheck } from '../../model/resourceCheck';
import { certificateStuck } from './certificateStuck';
import { STEP_KINDS } from './issuance';
import { Certificate, issuerOf } from './kinds';

export const certificateRequestStuck = resourceCheck({
  id: 'certificate-request-stuck',
  subject: 'certManager',
  finds:
    'Warning. A request, order or challenge has failed or waits, and no Certificate was read that speaks for it.',
  runbook: certificateStuck.id,
  acceptsRows: true,
  kinds: STEP_KINDS,
  refine(step, { state, finding }) {
    const hasCertificates = state.coverageOf(Certificate) === 'read';
    const [owner] = step.metadata.ownerReferences;
    const isOfCertificate =
      step.kind !== 'CertificateRequest' || owner?.kind === 'Certificate';
    if (hasCertificates && isOfCertificate) return false;
    return {
      // Other programs ask again with a new request, and leave the old one.
      ...(hasCertificates && { severity: 'info' }),
      dependsOn: refsOf(issuerOf(step), finding.dependsOn),
      reach: [],
    };
  },
});
