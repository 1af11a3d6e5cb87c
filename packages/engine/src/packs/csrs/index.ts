import { ClusterView } from '../../core/ClusterView';
import { groupsOf } from '../../core/collections';
import { byCreation, createdAt } from '../../core/objects';
import { Change, Pack } from '../../core/Pack';
import { plural } from '../../core/prose';
import { refOf } from '../../core/refs';
import { MINUTE } from '../../core/time';
import { requestState } from '../../model/certificateRequests';
import { CertificateSigningRequest } from '../../model/kinds/core';
import { approverLogChecks } from './approverLogChecks';
import { approverLog, approverMessages } from './approverMessages';
import { refusalChecks } from './refusalChecks';
import { csrFlood } from './csrFlood';
import { csrPending } from './csrPending';
import { csrRequesterMismatch } from './csrRequesterMismatch';
import { csrUnissued } from './csrUnissued';
import { requestRow } from './requestRow';
import { issuedCertificates } from './issuedCertificates';
import { printedRequests, unservedKubelets } from './printedRequests';

/** Certificates issued in one such slot of the clock are one entry. */
const BURST = 10 * MINUTE;

function certificateBursts(state: ClusterView): Change[] {
  const issued = state
    .known(CertificateSigningRequest)
    .filter(each => requestState(each) === 'Issued')
    .toSorted(byCreation);
  return groupsOf(issued, each =>
    Math.floor((createdAt(each) ?? 0) / BURST),
  ).map(burst => ({
    at: createdAt(burst[0]),
    text: `${plural(burst.length, 'certificate')} issued.`,
    object: refOf(burst[0]),
  }));
}

export const csrs: Pack = {
  id: 'csrs',
  title: 'Certificate requests',
  kinds: [CertificateSigningRequest],
  checks: [
    ...refusalChecks,
    csrFlood,
    csrPending,
    csrRequesterMismatch,
    csrUnissued,
    ...approverLogChecks,
  ],
  activity: certificateBursts,
  cardLine: {
    subject: 'certificates',
    text(state) {
      const { length } = state
        .known(CertificateSigningRequest)
        .filter(each => !each.status.issued);
      return length
        ? `${plural(length, 'request')} not issued`
        : 'No request waiting';
    },
  },
  tables: {
    certificateRequests: state =>
      state.unsorted(CertificateSigningRequest).map(requestRow),
  },
  expiries: [issuedCertificates],
  messages: [unservedKubelets, approverMessages],
  logWriters: [approverLog],
  printed: [printedRequests],
};
