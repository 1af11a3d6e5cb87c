import { ClusterView } from '../../core/ClusterView';
import { groupsOf } from '../../core/collections';
import { conditionEvidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { changedAt } from '../../core/objects';
import { quote } from '../../core/prose';
import { fullName, ref, refOf } from '../../core/refs';
import { earliest } from '../../core/time';
import { countTenants } from '../../model/tenants';
import {
  firstSeen,
  warningEvidence,
  warningsAbout,
} from '../../model/warnings';
import { controllerRefs } from './drivers';
import { gist, OWN_MISTAKE } from './errors';
import { Claim, RESIZE_TROUBLE, StorageClass } from './kinds';
import { storageCheck } from './storageCheck';
import { counted, heldUp } from './victims';
import { classNameOf, driverOf } from './waitingClaims';

interface Resize {
  finding: Finding;
  className?: string;
  error?: string;
}

function stuckResize(state: ClusterView, claim: Claim): Resize[] {
  const conditions = claim.status.conditions.filter(
    each => each.status === 'True' && RESIZE_TROUBLE.test(each.type ?? ''),
  );
  if (!conditions.length) return [];
  const warnings = warningsAbout(
    state,
    claim,
    /^(Volume|FileSystem)ResizeFailed$/,
  );
  const error =
    warnings[0]?.message ??
    conditions.find(each => each.type !== 'Resizing')?.message;
  const driver = driverOf(state, claim);
  const title = `The volume of claim ${fullName(claim.metadata)} does not grow`;
  const finding: Finding = {
    object: refOf(claim),
    severity: 'info',
    title,
    explanation: error
      ? `${title}: ${quote(gist(error), 450)}`
      : `${title}: its resize has not ended, and no error is reported.`,
    evidence: [
      ...warnings.slice(0, 1).map(warningEvidence),
      ...conditions.map(each => conditionEvidence(claim, each)),
    ],
    // Each try renews the condition.
    since: earliest([...conditions.map(changedAt), firstSeen(warnings)]),
    onset: 'or-earlier',
    dependsOn: driver ? controllerRefs(state, driver) : [],
  };
  return [{ finding, error, className: classNameOf(claim) }];
}

function ofClass(resizes: Resize[]): Finding[] {
  const failed = resizes.filter(
    ({ error }) => error && !OWN_MISTAKE.test(error),
  );
  const claims = failed.map(each => each.finding);
  const { className, error } = failed[0] ?? {};
  if (!className || countTenants(claims) < 2) return [];
  return [
    {
      ...heldUp(claims),
      object: ref(StorageClass, className),
      severity: 'warning',
      title: `Volumes of StorageClass ${className} cannot be resized`,
      explanation: `${counted(claims, 'claim')} asked for more space, and did not get it: ${quote(gist(error), 450)}`,
      evidence: claims.slice(0, 5).map(each => each.evidence[0]),
      dependsOn: claims[0].dependsOn,
    },
  ];
}

export const volumeResizeFailing = storageCheck({
  id: 'volume-resize-failing',
  finds:
    'Info; warning in 2 namespaces. A claim’s volume does not grow. One that waits for a pod to grow its file system is no fault.',
  graceSeconds: 1800,
  run(state) {
    const resizes = state
      .known(Claim)
      .flatMap(claim => stuckResize(state, claim));
    return [
      ...resizes.map(each => each.finding),
      ...groupsOf(resizes, each => each.className).flatMap(ofClass),
    ];
  },
});
