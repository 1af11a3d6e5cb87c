import { Pack } from '../../core/Pack';
import { plural } from '../../core/prose';
import { CertificateSigningRequest } from '../../model/kinds/core';
import { certificateBursts } from './certificateBursts';
import { csrDenied } from './csrDenied';
import { csrFailed } from './csrFailed';
import { csrFlood } from './csrFlood';
import { csrPending } from './csrPending';
import { csrRequesterMismatch } from './csrRequesterMismatch';
import { csrUnissued } from './csrUnissued';
import { requestRow } from './requestRow';
import { approverLog, approverMessages } from './approverMessages';
import { approverLogChecks } from './approverLogChecks';

export const csrs: Pack = {
  id: 'csrs',
  title: 'Certificate requests',
  kinds: [CertificateSigningRequest],
  checks: [
    csrDenied,
    csrFailed,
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
  messages: [approverMessages],
  logWriters: [approverLog],
};
