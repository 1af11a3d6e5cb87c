import { ClusterView } from '../../core/ClusterView';
import { groupsOf } from '../../core/collections';
import { Finding } from '../../core/Finding';
import { listed, sentences } from '../../core/prose';
import { ref } from '../../core/refs';
import { countTenants, SEVERAL_TENANTS } from '../../model/tenants';
import { claimEvidence } from './claimPending';
import { StorageClass } from './kinds';
import { storageCheck } from './storageCheck';
import { counted, heldUp } from './victims';
import { WaitingClaim, waitingClaims } from './waitingClaims';

function describe(state: ClusterView, claims: WaitingClaim[]): Finding[] {
  const [{ className }] = claims;
  // A wrong name is easily copied. Leaving the class out is no mistake at all.
  if (countTenants(claims) < (className ? SEVERAL_TENANTS : 2)) return [];
  const classes = state.known(StorageClass).map(each => each.metadata.name);
  const lone = classes.length === 1 ? classes[0] : '(default)';
  const who = counted(claims, 'claim');
  return [
    {
      ...heldUp(claims),
      object: ref(StorageClass, className ?? lone),
      identity: className ?? '(default)',
      severity: 'warning',
      title: className
        ? `StorageClass ${className} does not exist`
        : 'The cluster has no default StorageClass',
      explanation: sentences(
        className
          ? `${who} ask for StorageClass ${className}, which is not found, so they stay Pending.`
          : `${who} name no class, and no storage class is set as the default, so they stay Pending.`,
        classes.length && `The cluster has ${listed(classes, 5)}.`,
      ),
      evidence: claims.slice(0, 5).map(claimEvidence),
      reach: {
        only: `whatever needs a new volume of ${className ? `class ${className}` : 'the default class'}`,
      },
      values: {
        case: className ? 'missing' : 'default',
        class: classes.length === 1 ? lone : undefined,
      },
    },
  ];
}

export const storageClassMissing = storageCheck({
  id: 'storage-class-missing',
  finds:
    'Warning. Claims in 3 namespaces ask for a class that does not exist, or in 2 for a default that no class is.',
  graceSeconds: 600,
  run: state =>
    groupsOf(
      state
        .memo(waitingClaims)
        .filter(({ why }) => why === 'no-class' || why === 'no-default'),
      each => each.className,
    ).flatMap(claims => describe(state, claims)),
});
