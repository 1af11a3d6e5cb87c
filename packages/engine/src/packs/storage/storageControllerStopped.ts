import { distinct } from '../../core/collections';
import { evidence } from '../../core/evidence';
import { describeRef, refOf } from '../../core/refs';
import { wantedReplicas } from '../../model/ownership';
import { controllersOf } from './drivers';
import { Attachment } from './kinds';
import { storageCheck } from './storageCheck';
import { waitingClaims } from './waitingClaims';

export const storageControllerStopped = storageCheck({
  id: 'storage-controller-stopped',
  finds:
    'A cause only. The controller of a driver that claims or attachments wait for is scaled to zero.',
  graceSeconds: 600,
  run: state =>
    distinct([
      ...state.memo(waitingClaims).map(each => each.driver),
      ...state.known(Attachment).map(each => each.spec.attacher),
    ]).flatMap(driver =>
      controllersOf(state, driver)
        .filter(each => wantedReplicas(each) === 0)
        .map(each => ({
          object: refOf(each),
          severity: 'warning',
          role: 'contributing',
          title: `${describeRef(each)}, the controller of ${driver}, is scaled to zero`,
          explanation: `${describeRef(each)} has 0 replicas, so nothing makes, attaches or detaches the volumes of ${driver}.`,
          evidence: [evidence(each, 'spec.replicas: 0')],
        })),
    ),
});
