import type { CertificateRequestRow } from '@cluster-health/backstage-plugin-cluster-health-common';
import { CertificateSigningRequest } from './kinds/core';

export type RequestState = CertificateRequestRow['state'];

/** Old API servers leave out a condition's status; it is then true. */
export function decisionOf(
  request: CertificateSigningRequest,
  type: string,
): CertificateSigningRequest['status']['conditions'][number] | undefined {
  return request.status.conditions.find(
    each => each.type === type && each.status !== 'False',
  );
}

/** A request has no phase field, and a failed one keeps its `Approved`. */
export function requestState(request: CertificateSigningRequest): RequestState {
  if (request.status.issued) return 'Issued';
  const states = ['Denied', 'Failed', 'Approved'] as const;
  return states.find(type => decisionOf(request, type)) ?? 'Pending';
}
