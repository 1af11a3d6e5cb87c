import type { CertificateRequestRow } from '@cluster-health/backstage-plugin-cluster-health-common';
import { decisionOf, requestState } from '../../model/certificateRequests';
import { CertificateSigningRequest } from '../../model/kinds/core';

/** As in the CONDITION column of `kubectl get csr`. */
function conditionOf(request: CertificateSigningRequest): string {
  const decision = ['Denied', 'Approved'].find(type =>
    decisionOf(request, type),
  );
  return [
    decision ?? 'Pending',
    decisionOf(request, 'Failed') && 'Failed',
    request.status.issued && 'Issued',
  ]
    .filter(Boolean)
    .join(',');
}

export function requestRow(
  request: CertificateSigningRequest,
): CertificateRequestRow {
  return {
    name: request.metadata.name,
    signer: request.spec.signerName,
    requester: request.spec.username,
    subject: request.spec.requested?.commonName,
    names: [...(request.spec.requested?.names ?? [])],
    state: requestState(request),
    condition: conditionOf(request),
    createdAt: request.metadata.creationTimestamp,
  };
}
