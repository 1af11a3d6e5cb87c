import { ClusterView } from '../../core/ClusterView';
import { groupsOf } from '../../core/collections';
import { byCreation, createdAt } from '../../core/objects';
import { Change } from '../../core/Pack';
import { plural } from '../../core/prose';
import { refOf } from '../../core/refs';
import { MINUTE } from '../../core/time';
import { requestState } from '../../model/certificateRequests';
import { CertificateSigningRequest } from '../../model/kinds/core';

/** Certificates issued in one such slot of the clock are one entry. */
const BURST = 10 * MINUTE;

export function certificateBursts(state: ClusterView): Change[] {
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
