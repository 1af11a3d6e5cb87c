import { groupsOf } from '../../core/collections';
import { ExpirySource } from '../../core/ExpirySource';
import { refOf } from '../../core/refs';
import { timeOf } from '../../core/time';
import {
  nodeOfRequest,
  requestChains,
  subjectOf,
} from '../../model/certificateRequests';

/** The last certificate that each subject was issued. Nodes are many and renew their own, so of a signer's only the first to end. */
export const issuedCertificates: ExpirySource = {
  runbook: 'issued-certificate-expiry',
  list(state) {
    const latest = state
      .memo(requestChains)
      .flatMap(chain => {
        const request = chain.findLast(each => each.status.issued);
        const notAfter = timeOf(request?.status.notAfter) ?? 0;
        return request && notAfter > state.now ? [{ request, notAfter }] : [];
      })
      .sort((a, b) => a.notAfter - b.notAfter);
    return groupsOf(latest, ({ request }) =>
      nodeOfRequest(request) ? request.spec.signerName : request,
    ).map(([{ request, notAfter }]) => ({
      what: `The certificate that ${request.spec.signerName ?? 'the cluster'} issued to ${subjectOf(request)}`,
      object: refOf(request),
      notAfter,
    }));
  },
};
