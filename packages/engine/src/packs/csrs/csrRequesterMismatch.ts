import { Check } from '../../core/Check';
import { Finding } from '../../core/Finding';
import { createdAt } from '../../core/objects';
import { refOf } from '../../core/refs';
import { CertificateSigningRequest } from '../../model/kinds/core';
import {
  KUBELET_CLIENT,
  KUBELET_SERVING,
  subjectOf,
} from '../../model/requestChains';
import { requestState } from '../../model/requestState';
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
  run(state) {
    const requests = state
      .known(CertificateSigningRequest)
      .filter(isForAnotherNode);
    return [...Map.groupBy(requests, each => each.spec.signerName)].map(
      ([signer, group]): Finding => {
        const issued = group.find(each => requestState(each) === 'Issued');
        const request =
          issued ??
          group.reduce((a, b) =>
            (createdAt(b) ?? 0) > (createdAt(a) ?? 0) ? b : a,
          );
        const { username } = request.spec;
        return {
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
      },
    );
  },
};
