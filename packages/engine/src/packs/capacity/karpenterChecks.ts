import { ClusterView } from '../../core/ClusterView';
import { Likeness } from '../../core/Finding';
import { ObjectOf } from '../../core/Kind';
import { describeRef, ObjectRef, ref, refsOf } from '../../core/refs';
import { earliest, SECOND } from '../../core/time';
import { complaintsOf } from '../../model/conventions';
import { Node } from '../../model/kinds/core';
import { resourceCheck } from '../../model/resourceCheck';
import { referredTo } from '../../model/resources';
import { karpenter, NEW_PODS } from './components';
import {
  AKSNodeClass,
  EC2NodeClass,
  NodeClaim,
  NodePool,
  POOL_LABEL,
} from './karpenterKinds';
import {
  nominatedTo,
  poolOfClaim,
  promisedInVainSince,
  waitingForPool,
} from './poolDemand';

const poolOf = ({ metadata }: NodeClaim) =>
  metadata.labels[POOL_LABEL] ?? poolOfClaim(metadata.name);

function podsOf(state: ClusterView, pool: string): ObjectRef[] {
  return state.memoBy(waitingForPool, pool).map(each => each.object);
}

export const nodeClassNotReady = resourceCheck<
  ObjectOf<typeof EC2NodeClass | typeof AKSNodeClass>
>({
  id: 'node-class-not-ready',
  subject: 'capacity',
  finds: 'Warning. A Karpenter node class is not ready.',
  runbook: 'node-pool-failing',
  acceptsRows: true,
  kinds: [EC2NodeClass, AKSNodeClass],
  controller: karpenter,
  refine: (_, { finding }) => ({
    explanation: `${finding.explanation} No NodePool that uses it gets a node.`,
    reach: NEW_PODS,
  }),
});

export const nodePoolFailing = resourceCheck({
  id: 'node-pool-failing',
  subject: 'capacity',
  finds:
    'Warning. A Karpenter NodePool is not ready, or its nodes do not join.',
  acceptsRows: true,
  kinds: [NodePool],
  controller: karpenter,
  refine(pool, { state, complaint }) {
    if (complaint.unattended) return { reach: NEW_PODS };
    const { name } = pool.metadata;
    const pods = podsOf(state, name);
    // This stays false until a node has joined, which none does while none is needed.
    const mayBePast =
      complaintsOf(NodePool, pool, state.now).every(
        each => each.type === 'NodeRegistrationHealthy',
      ) &&
      !pods.length &&
      !state
        .known(NodeClaim)
        .filter(each => poolOf(each) === name)
        .some(each => complaintsOf(NodeClaim, each, state.now).length);
    const nodeClass = pool.spec.template.spec.nodeClassRef;
    return {
      title: `${describeRef(pool)} cannot add nodes`,
      ...(mayBePast && { severity: 'info' }),
      dependsOn: refsOf(nodeClass.name && referredTo(state, pool, nodeClass)),
      explains: pods,
      reach: NEW_PODS,
    };
  },
});

function samePool(pool: ObjectRef): Likeness {
  return {
    key: `claims|${pool.name}`,
    describe: findings => ({
      object: pool,
      title: `${findings.length} NodeClaims of ${describeRef(pool)} do not become nodes`,
    }),
  };
}

const JOIN_SECONDS = 600;

export const nodeClaimStuck = resourceCheck({
  id: 'node-claim-stuck',
  subject: 'capacity',
  finds:
    'Warning. A Karpenter NodeClaim does not become a node, or does not end.',
  runbook: 'node-pool-failing',
  graceSeconds: JOIN_SECONDS,
  kinds: [NodeClaim],
  controller: karpenter,
  refine(claim, { state, finding, complaint: { type, stage } }) {
    const { nodeName } = claim.status;
    const node = nodeName ? ref(Node, nodeName) : undefined;
    if (claim.metadata.deletionTimestamp)
      return {
        graceSeconds: finding.graceSeconds,
        dependsOn: refsOf(node),
        reach: [],
      };
    const pool = ref(NodePool, poolOf(claim));
    // Karpenter replaces a claim that is not launched within 5 minutes, so only the pods show how long it has gone on.
    const promised = stage === 'failed' ? nominatedTo(state, pool.name) : [];
    const graceSeconds = type === 'Initialized' ? 1200 : JOIN_SECONDS;
    // So it does with one that has not joined within 15.
    const began = earliest([
      finding.since,
      type === 'Registered' ? promisedInVainSince(state, pool.name) : undefined,
    ]);
    const isOverdue = (began ?? 0) + graceSeconds * SECOND <= state.now;
    return {
      since: earliest([began, promised[0]?.since]),
      graceSeconds,
      meanwhile: `Karpenter is adding a node to ${describeRef(pool)}.`,
      dependsOn: refsOf(pool, node),
      // A node that is merely on its way is no reason for anything.
      explains: stage === 'failed' || isOverdue ? podsOf(state, pool.name) : [],
      alike: samePool(pool),
      reach: NEW_PODS,
    };
  },
});
