import { ClusterView } from '../../core/ClusterView';
import { distinct, groupsOf } from '../../core/collections';
import { conditionEvidence, Evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { conditionOf, selects } from '../../core/objects';
import { listed, quote } from '../../core/prose';
import { ObjectRef, ref, refOf, refsOf } from '../../core/refs';
import { Node } from '../../model/kinds/core';
import { isNodeDown } from '../../model/nodeOutage';
import { PodTrouble, podTroubles } from '../../model/podTrouble';
import { countTenants } from '../../model/tenants';
import { MOST_LOOKUPS } from './drivers';
import { Claim, CSIDriver, CSINode, StorageClass, Volume } from './kinds';
import { storageCheck } from './storageCheck';
import { counted, heldUp, shared } from './victims';
import { classNameOf, driverOf } from './waitingClaims';

/** What the scheduler's volume plugins say of the nodes that they rule out. */
const REFUSALS = {
  zone: /volume node affinity conflict|match PersistentVolume's node affinity|no available volume zone/,
  limit: /exceed max volume count/,
  room: /did not have enough free storage|didn't find available persistent volumes to bind/,
};

interface Refused {
  object: ObjectRef;
  since?: number;
  message: string;
  evidence: Evidence;
  claims: Claim[];
}

/** What a group of pods has run into. `key` tells it from others. */
type Obstacle = Pick<Finding, 'object' | 'title' | 'dependsOn'> & {
  key: string;
  detail: string;
};

function refusedPods(state: ClusterView, refusal: RegExp): Refused[] {
  const conditionFor = ({ pod }: PodTrouble) =>
    conditionOf(pod, 'PodScheduled', 'False');
  return state
    .memo(podTroubles)
    .filter(each => refusal.test(conditionFor(each)?.message ?? ''))
    .flatMap((trouble, index) => {
      const { pod, since } = trouble;
      const condition = conditionFor(trouble);
      const claims = pod.spec.volumes
        .slice(0, 3)
        .flatMap(
          ({ persistentVolumeClaim: { claimName = '' } }) =>
            state[index < MOST_LOOKUPS ? 'get' : 'peek'](
              Claim,
              claimName,
              pod.metadata.namespace,
            ).object ?? [],
        );
      const message = condition?.message?.replace(/ preemption:.*/s, '') ?? '';
      return condition
        ? {
            object: refOf(pod),
            since,
            message,
            claims,
            evidence: conditionEvidence(pod, condition),
          }
        : [];
    });
}

/** A node that is up, open and merely full is a matter of capacity. */
function strandedVolume(
  state: ClusterView,
  { spec }: Claim,
): Obstacle | undefined {
  const volume = state.get(Volume, spec.volumeName ?? '').object;
  const terms = volume?.spec.nodeAffinity.required.nodeSelectorTerms ?? [];
  const { items, complete } = state.list(Node);
  const nodes = items.filter(({ metadata }) =>
    terms.some(term => selects({ ...term, matchLabels: {} }, metadata.labels)),
  );
  const isUsable = (node: Node) =>
    !node.spec.unschedulable && !isNodeDown(state, node.metadata.name);
  if (!volume || !terms.length || !complete || nodes.some(isUsable))
    return undefined;
  const place = listed(
    distinct(
      terms.flatMap(term => term.matchExpressions).flatMap(each => each.values),
    ),
  );
  return {
    key: place,
    object: refOf(volume),
    title: `Volumes are bound to ${place}, which has no ${nodes.length ? 'usable ' : ''}node`,
    detail: 'A volume cannot follow its pod elsewhere.',
    dependsOn: refsOf(nodes),
  };
}

function attachLimit(state: ClusterView, claim: Claim): Obstacle | undefined {
  const driver = driverOf(state, claim);
  if (!driver) return undefined;
  const limits = state
    .known(Node)
    .slice(0, 3)
    .flatMap(
      node => state.get(CSINode, node.metadata.name).object?.spec.drivers ?? [],
    )
    .filter(each => each.name === driver);
  const limit = shared(limits, each => each.allocatable.count);
  return {
    key: driver,
    object: ref(CSIDriver, driver),
    title: `Nodes have reached their limit of attached volumes of ${driver}`,
    detail: `A node takes ${limit ?? 'only so many'} of them.`,
  };
}

function noRoom(_: ClusterView, claim: Claim): Obstacle | undefined {
  const name = classNameOf(claim);
  if (!name || claim.status.phase !== 'Pending') return undefined;
  return {
    key: name,
    object: ref(StorageClass, name),
    title: `StorageClass ${name} has no room for new volumes`,
    detail:
      'No node that would do has a free volume of it, or the space for one.',
  };
}

const OBSTACLES = { zone: strandedVolume, limit: attachLimit, room: noRoom };

function findings(state: ClusterView, type: keyof typeof REFUSALS): Finding[] {
  const blocked = refusedPods(state, REFUSALS[type]).flatMap(pod => {
    const obstacle = pod.claims
      .map(claim => OBSTACLES[type](state, claim))
      .find(Boolean);
    return obstacle ? { ...pod, obstacle } : [];
  });
  return groupsOf(blocked, each => each.obstacle.key).map(pods => {
    const { key, detail, object, ...obstacle } = pods[0].obstacle;
    const className = shared(
      pods.flatMap(each => each.claims),
      classNameOf,
    );
    const isOfSeveral = !shared(pods, each => each.obstacle.object.name);
    return {
      ...obstacle,
      ...heldUp(pods),
      object: isOfSeveral && className ? ref(StorageClass, className) : object,
      identity: `${type}|${key}`,
      severity: countTenants(pods) > 1 ? 'warning' : 'info',
      explanation: `${obstacle.title}, so ${counted(pods, 'pod')} cannot be scheduled: ${quote(pods[0].message)} ${detail}`,
      evidence: pods.slice(0, 5).map(each => each.evidence),
      values: { case: type },
    };
  });
}

export const volumeUnschedulable = storageCheck({
  id: 'volume-unschedulable',
  finds: 'Info or warning. Pods fit no node because of their volumes.',
  graceSeconds: 900,
  run: state =>
    (['zone', 'limit', 'room'] as const).flatMap(type => findings(state, type)),
});
