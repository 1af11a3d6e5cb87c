import { ClusterView } from '../../core/ClusterView';
import { byCreation, createdAt } from '../../core/objects';
import { Change } from '../../core/Pack';
import { plural } from '../../core/prose';
import { refOf } from '../../core/refs';
import { MINUTE } from '../../core/time';
import { CertificateSigningRequest } from '../../model/kinds/core';
import { requestState } from '../../model/requestState';

/** Certificates issued in one such slot of the clock are one entry. */
const BURST = 10 * MINUTE;

export function certificateBursts(state: ClusterView): Change[] {
  const issued = state
    .known(CertificateSigningRequest)
    .filter(each => requestState(each) === 'Issued')
    .toSorted(byCreation);
  return [
    ...Map.groupBy(issued, each =>
      Math.floor((createdAt(each) ?? 0) / BURST),
    ).values(),
  ].map(burst => ({
    at: createdAt(burst[0]),
    text: `${plural(burst.length, 'certificate')} issued.`,
    object: refOf(burst[0]),
  }));
}
