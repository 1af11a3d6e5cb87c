import { ClusterView } from '../../core/ClusterView';
import { distinct } from '../../core/collections';
import { createdAt } from '../../core/objects';
import { ObjectRef, refOf, refsOf } from '../../core/refs';
import { earliest, latest } from '../../core/time';
import { Event } from '../../model/kinds/core';
import { Pod } from '../../model/kinds/workloads';
import { normalEventsAbout } from '../../model/normalEvents';
import { unreadPods } from '../../model/unreadPods';
import { firstSeen, warningsAbout } from '../../model/warnings';
import { MOST_LOOKUPS } from './drivers';
import { Claim, StorageClass } from './kinds';

/** A claim that should have a volume by now. */
export interface WaitingClaim {
  claim: Claim;
  object: ObjectRef;
  /** `failing`: its provisioner reports an error. `unanswered`: it reports nothing. `no-volume`: it needs one that is made by hand. */
  why:
    'no-class' | 'no-default' | 'failing' | 'unanswered' | 'no-volume' | 'lost';
  className?: string;
  driver?: string;
  /** The newest Event that says why. */
  event?: Event;
  /** The pods that wait for it. */
  pods: ObjectRef[];
  since?: number;
}

const NO_PROVISIONER = 'kubernetes.io/no-provisioner';

function annotation({ metadata: { annotations } }: Claim, name: string) {
  return (
    annotations[`volume.kubernetes.io/${name}`] ??
    annotations[`volume.beta.kubernetes.io/${name}`]
  );
}

export function classNameOf(claim: Claim): string | undefined {
  return annotation(claim, 'storage-class') ?? claim.spec.storageClassName;
}

/** The claim's own word comes first, since a built-in provisioner's class is served by a CSI driver. */
export function driverOf(state: ClusterView, claim: Claim): string | undefined {
  const driver =
    annotation(claim, 'storage-provisioner') ??
    state.get(StorageClass, classNameOf(claim) ?? '').object?.provisioner;
  return driver === NO_PROVISIONER ? undefined : driver;
}

function pendingUsers(state: ClusterView, { metadata }: Claim): Pod[] {
  return state
    .known(Pod, metadata.namespace)
    .filter(pod => pod.status.phase === 'Pending')
    .filter(
      pod =>
        metadata.ownerReferences.some(
          each => each.kind === 'Pod' && each.name === pod.metadata.name,
        ) ||
        pod.spec.volumes.some(
          each => each.persistentVolumeClaim.claimName === metadata.name,
        ),
    );
}

function whyWaiting(
  state: ClusterView,
  claim: Claim,
  failure?: Event,
): WaitingClaim['why'] | undefined {
  if (claim.status.phase === 'Lost') return 'lost';
  const name = classNameOf(claim);
  // A row lacks the annotations that say whether a volume was asked for.
  if (state.isRow(claim) && !(name && failure)) return undefined;
  if (name === '' || claim.spec.volumeName) return 'no-volume';
  if (name === undefined) {
    // The only annotations that a class keeps are those that make it the default.
    const { items, complete } = state.list(StorageClass);
    const hasDefault = items.some(each =>
      Object.values(each.metadata.annotations).includes('true'),
    );
    return complete && !hasDefault ? 'no-default' : 'no-volume';
  }
  const found = state.get(StorageClass, name);
  const saidMissing = /storageclass\S* "[^"]*" not found/.test(
    failure?.message ?? '',
  );
  if (found.state === 'missing' || (saidMissing && !found.object))
    return 'no-class';
  if (failure && !saidMissing) return 'failing';
  const bindsAtOnce =
    found.object && found.object.volumeBindingMode !== 'WaitForFirstConsumer';
  // Until the scheduler has picked a node for its first pod, nothing is asked of the provisioner.
  const isAsked =
    found.object && !bindsAtOnce
      ? annotation(claim, 'selected-node')
      : bindsAtOnce || annotation(claim, 'storage-provisioner');
  if (!isAsked) return undefined;
  return driverOf(state, claim) ? 'unanswered' : 'no-volume';
}

export function waitingClaims(state: ClusterView): WaitingClaim[] {
  let lookUps = 0;
  return state
    .known(Claim)
    .filter(
      ({ metadata, status }) =>
        /^(Pending|Lost)$/.test(status.phase ?? '') &&
        !metadata.deletionTimestamp,
    )
    .flatMap(claim => {
      const failures = warningsAbout(state, claim, /^ProvisioningFailed$/);
      const why = whyWaiting(state, claim, failures[0]);
      if (!why) return [];
      const events =
        why === 'unanswered' && lookUps++ < MOST_LOOKUPS
          ? normalEventsAbout(
              state,
              claim,
              /^(ExternalProvisioning|Provisioning)$/,
            )
          : failures;
      const { name, namespace } = claim.metadata;
      const users = pendingUsers(state, claim);
      // A claim may have been idle for days before its first pod came.
      const askedAt = annotation(claim, 'selected-node')
        ? earliest([firstSeen(events), ...users.map(createdAt)])
        : undefined;
      return {
        claim,
        object: refOf(claim),
        why,
        className: classNameOf(claim),
        driver: driverOf(state, claim),
        event: events.at(0),
        // A StatefulSet names a claim after its pod.
        pods: refsOf(
          users,
          unreadPods(state, namespace).filter(pod =>
            name.endsWith(`-${pod.name}`),
          ),
        ),
        since: latest([createdAt(claim), askedAt]),
      };
    });
}

export function classesOf(claims: readonly WaitingClaim[]): string[] {
  return distinct(claims.map(each => each.className)).sort();
}
