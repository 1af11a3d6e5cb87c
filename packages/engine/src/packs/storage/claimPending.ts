import { ClusterView } from '../../core/ClusterView';
import { Evidence, evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { quote } from '../../core/prose';
import { fullName } from '../../core/refs';
import { mentionedIn } from '../../model/mentionedIn';
import { isPlatformNamespace } from '../../model/platform';
import { warningEvidence } from '../../model/warnings';
import { gist } from './errors';
import { storageCheck } from './storageCheck';
import { WaitingClaim, waitingClaims } from './waitingClaims';

function reasonOf({
  why,
  className,
  driver,
  event,
  claim,
}: WaitingClaim): string {
  return {
    'no-class': `It asks for StorageClass ${className}, which does not exist.`,
    'no-default': 'It names no StorageClass, and the cluster has no default.',
    failing: `Provisioning with StorageClass ${className} fails: ${quote(gist(event?.message), 450)}`,
    unanswered: `${driver} has made no volume for it, and reports no error.`,
    'no-volume': 'No provisioner serves it, and no PersistentVolume fits it.',
    lost: `Its PersistentVolume ${claim.spec.volumeName} is gone, or is bound to another claim.`,
  }[why];
}

export function claimEvidence({
  claim,
  className,
  event,
}: WaitingClaim): Evidence {
  return event
    ? warningEvidence(event)
    : evidence(
        claim,
        `${claim.status.phase}, with ${className ? `StorageClass ${className}` : 'no StorageClass'}`,
      );
}

function describe(state: ClusterView, waiting: WaitingClaim): Finding {
  const { object, why, event, pods, since } = waiting;
  const title = `Claim ${fullName(object)} ${why === 'lost' ? 'has lost its volume' : 'gets no volume'}`;
  return {
    object,
    // A claim that no pod waits for harms nobody.
    severity:
      pods.length && isPlatformNamespace(state, object.namespace)
        ? 'warning'
        : 'info',
    title,
    explanation: `${title}. ${reasonOf(waiting)}`,
    evidence: [claimEvidence(waiting)],
    since,
    dependsOn: mentionedIn(state, event?.message),
    explains: pods,
  };
}

export const claimPending = storageCheck({
  id: 'claim-pending',
  finds:
    'Info; warning if a platform pod waits. A claim gets no volume, or has lost it. One that waits for its first pod is no fault.',
  graceSeconds: 600,
  acceptsRows: true,
  run: state => state.memo(waitingClaims).map(each => describe(state, each)),
});
