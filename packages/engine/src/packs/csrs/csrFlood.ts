import { Check } from '../../core/Check';
import { uniqueBy } from '../../core/collections';
import { createdAt } from '../../core/objects';
import { refOf } from '../../core/refs';
import { HOUR, isWithin, MINUTE } from '../../core/time';
import {
  requestChains,
  requestState,
  subjectOf,
} from '../../model/certificateRequests';
import { CertificateSigningRequest } from '../../model/kinds/core';
import { requestEvidence } from './requestGroups';

/** A waiting kubelet files 4 an hour. */
const FLOOD = { perHour: 30, stillRunning: 10 * MINUTE };

export const csrFlood: Check = {
  id: 'csr-flood',
  subject: 'certificates',
  finds:
    'Warning. One subject has filed 30 requests within an hour, and goes on.',
  graceSeconds: 300,
  *run(state) {
    const within = (window: number) => (request: CertificateSigningRequest) =>
      isWithin(createdAt(request), window, state.now);
    const floods = state
      .memo(requestChains)
      .map(chain => chain.filter(within(HOUR)))
      .filter(chain => chain.length >= FLOOD.perHour)
      .filter(chain => chain.some(within(FLOOD.stillRunning)))
      .sort((a, b) => b.length - a.length);
    for (const worst of uniqueBy(floods, ([first]) => first.spec.signerName)) {
      const newest = worst[worst.length - 1];
      const { signerName: signer = '' } = newest.spec;
      const advice =
        requestState(newest) === 'Issued'
          ? 'They are issued, so the requester cannot keep or use what it gets.'
          : 'It asks again because it gets no certificate.';
      yield {
        object: refOf(newest),
        identity: signer,
        severity: 'warning',
        title: `${subjectOf(newest)} is flooding the cluster with CSRs`,
        explanation: `${newest.spec.username} filed ${worst.length} requests to signer ${signer} in the last hour, and each is an object in etcd. ${advice}`,
        evidence: worst.slice(-3).map(requestEvidence),
        since: createdAt(worst[0]),
        onset: 'or-earlier',
        dependsOn: worst.slice(-3).map(refOf),
        role: 'symptom',
        values: { signer },
      };
    }
  },
};
