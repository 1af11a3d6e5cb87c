import { ClusterView } from '../../core/ClusterView';
import { evidence } from '../../core/evidence';
import { Finding, Likeness } from '../../core/Finding';
import { createdAt } from '../../core/objects';
import { quote, sentences } from '../../core/prose';
import { fullName, ref, refKey, refOf, refsOf } from '../../core/refs';
import { earliest, timeOf } from '../../core/time';
import { Node } from '../../model/kinds/core';
import { isNodeDown, nodeOutages } from '../../model/nodeOutage';
import { podTroubles } from '../../model/podTrouble';
import { warningEvidence } from '../../model/warnings';
import { controllerRefs, MOST_LOOKUPS } from './drivers';
import { gist } from './errors';
import { Attachment, Claim, CSIDriver } from './kinds';
import { storageCheck } from './storageCheck';
import { StuckMount, stuckMounts } from './stuckMounts';
import { shared } from './victims';

function sameDriver(driver: string): Likeness {
  return {
    key: `not-detached|${driver}`,
    describe(findings) {
      const node = shared(findings, each => each.values?.node);
      const title = `${findings.length} volumes of ${driver} stay attached to ${node ? `node ${node}` : 'nodes that no longer use them'}`;
      return {
        object: node ? ref(Node, node) : ref(CSIDriver, driver),
        title,
        explanation: `${title}. ${findings[0].explanation}`,
      };
    },
  };
}

type Waiting = Pick<StuckMount, 'object' | 'node' | 'volume' | 'since'> &
  Partial<Pick<StuckMount, 'event'>>;

/** The Multi-Attach warning is given once and expires, so a pod's claims must tell what it waits for. */
function silentlyWaiting(state: ClusterView): Waiting[] {
  const warned = new Set(
    state.memo(stuckMounts).map(each => refKey(each.object)),
  );
  return state
    .memo(podTroubles)
    .filter(
      ({ pod, type }) =>
        type === 'not-ready' &&
        pod.status.phase === 'Pending' &&
        pod.spec.volumes.length &&
        !warned.has(refKey(refOf(pod))),
    )
    .flatMap(({ pod, since }, index) =>
      pod.spec.volumes
        .slice(0, 3)
        .map(({ persistentVolumeClaim: { claimName = '' } }) => ({
          object: refOf(pod),
          node: pod.spec.nodeName,
          volume: state[index < MOST_LOOKUPS ? 'get' : 'peek'](
            Claim,
            claimName,
            pod.metadata.namespace,
          ).object?.spec.volumeName,
          since,
        })),
    )
    .filter(each => each.volume);
}

function describe(
  state: ClusterView,
  attachment: Attachment,
  waiting: Waiting[],
): Finding[] {
  const { metadata, spec, status } = attachment;
  const { attacher = '', nodeName: node = '' } = spec;
  const volume = spec.source.persistentVolumeName ?? metadata.name;
  const isGone = state.get(Node, node).state === 'missing';
  const isDown = isNodeDown(state, node);
  const isLeaving = metadata.deletionTimestamp ?? status.detachError;
  if (!isLeaving && !(waiting.length && (isGone || isDown))) return [];
  const error = status.detachError?.message;
  const title = `Volume ${volume} stays attached to ${isGone ? 'the deleted ' : ''}node ${node}`;
  return [
    {
      object: refOf(attachment),
      // No tenant may touch an attachment.
      severity: waiting.length ? 'warning' : 'info',
      title,
      explanation: sentences(
        `${title}${error ? `, since ${attacher} cannot detach it: ${quote(gist(error), 320)}` : '.'}`,
        waiting.length &&
          `Pod ${fullName(waiting[0].object)} needs it on another node${waiting[0].event ? ', and gets a Multi-Attach error' : ''}.`,
      ),
      evidence: [
        evidence(
          attachment,
          error ? `detachError: ${error}` : `Attached to ${node}`,
          timeOf(metadata.deletionTimestamp),
        ),
        ...waiting
          .slice(0, 3)
          .flatMap(({ event }) => (event ? warningEvidence(event) : [])),
      ],
      since:
        timeOf(metadata.deletionTimestamp) ??
        earliest(waiting.map(each => each.since)) ??
        createdAt(attachment),
      dependsOn: refsOf(
        isDown && ref(Node, node),
        controllerRefs(state, attacher),
      ),
      explains: waiting.map(each => each.object),
      alike: sameDriver(attacher),
      values: { node, volume, attachment: metadata.name },
    },
  ];
}

export const volumeNotDetached = storageCheck({
  id: 'volume-not-detached',
  finds:
    'Info; warning if a pod waits for it. A volume stays attached to a node that no longer uses it.',
  // The controller itself detaches by force after 6 minutes.
  graceSeconds: 600,
  run(state) {
    const isAnyLeaving = state
      .known(Attachment)
      .some(each => each.status.detachError ?? each.metadata.deletionTimestamp);
    const held = Map.groupBy<string | undefined, Waiting>(
      [
        ...state.memo(stuckMounts).filter(each => each.step === 'held'),
        ...(isAnyLeaving ? silentlyWaiting(state) : []),
      ],
      each => each.volume,
    );
    // An attachment to a dead node looks well, so no poll has kept it.
    const all =
      held.size && state.memo(nodeOutages).length
        ? state.list(Attachment).items
        : state.known(Attachment);
    return all.flatMap(each => {
      const { nodeName, source } = each.spec;
      const waiting = held.get(source.persistentVolumeName) ?? [];
      return describe(
        state,
        each,
        waiting.filter(pod => pod.node !== nodeName),
      );
    });
  },
});
