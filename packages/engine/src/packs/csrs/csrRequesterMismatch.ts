import { Check } from '../../core/Check';
import { groupsOf } from '../../core/collections';
import { byCreation, createdAt } from '../../core/objects';
import { refOf } from '../../core/refs';
import {
  KUBELET_CLIENT,
  KUBELET_SERVING,
  requestState,
  subjectOf,
} from '../../model/certificateRequests';
import { CertificateSigningRequest } from '../../model/kinds/core';
import { requestEvidence } from './requestGroups';

/** One node asks for a certificate in another's name. */
function isForAnotherNode(request: CertificateSigningRequest): boolean {
  const { signerName, username = '' } = request.spec;
  return (
    (signerName === KUBELET_CLIENT || signerName === KUBELET_SERVING) &&
    username.startsWith('system:node:') &&
    username !== subjectOf(request)
  );
}

export const csrRequesterMismatch: Check = {
  id: 'csr-requester-mismatch',
  subject: 'certificates',
  finds: 'Warning. A node asks a kubelet signer for another subject.',
  graceSeconds: 0,
  *run(state) {
    const requests = state
      .known(CertificateSigningRequest)
      .filter(isForAnotherNode);
    for (const group of groupsOf(requests, each => each.spec.signerName)) {
      const issued = group.find(each => requestState(each) === 'Issued');
      const request = issued ?? group.toSorted((a, b) => byCreation(b, a))[0];
      const { username, signerName: signer } = request.spec;
      yield {
        object: refOf(request),
        identity: signer,
        severity: 'warning',
        title: `${username} asks for a certificate as ${subjectOf(request)}`,
        explanation: `CSR ${request.metadata.name} to signer ${signer} was filed by ${username} but names ${subjectOf(request)}. Either the host's name or identity mapping is wrong, or one node is posing as another. ${issued ? 'The certificate was issued, and cannot be revoked.' : 'Do not approve it unseen.'}`,
        evidence: [request, ...group.slice(0, 4)].map(requestEvidence),
        since: createdAt(request),
        onset: 'or-earlier',
        explains: group.map(refOf),
        values: { signer },
      };
    }
  },
};
