import { Pack } from '../../core/Pack';
import { CertificateSigningRequest } from '../../model/kinds/core';
import { csrDenied } from './csrDenied';
import { csrFailed } from './csrFailed';
import { csrFlood } from './csrFlood';
import { csrPending } from './csrPending';
import { csrRequesterMismatch } from './csrRequesterMismatch';
import { csrUnissued } from './csrUnissued';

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
  ],
};
