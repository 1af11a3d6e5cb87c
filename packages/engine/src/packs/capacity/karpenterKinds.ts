import { Complaint } from '../../core/Complaint';
import { ObjectOf } from '../../core/Kind';
import { conditionOf, createdAt } from '../../core/objects';
import { fields, text, textMap } from '../../core/shape';
import {
  conditionComplaint,
  conventionalComplaints,
} from '../../model/conventions';
import { defineResource } from '../../model/defineResource';
import { Resource } from '../../model/kinds/resource';

export const POOL_LABEL = 'karpenter.sh/nodepool';

const served = {
  versions: ['v1beta1'],
  namespaced: false,
  read: 'poll',
} as const;
const nodeClassRef = fields({ group: text, kind: text, name: text });

/** Ready only lists the conditions that it sums up, so those that are false come first. */
function complaints(object: Resource): Complaint[] {
  // A class is kept until its last node has gone.
  if (object.metadata.deletionTimestamp) return conventionalComplaints(object);
  return [
    ...object.status.conditions
      .filter(
        ({ type = '', status }) =>
          status === 'False' && /.(Ready|Succeeded|Healthy)$/.test(type),
      )
      .map(each => conditionComplaint(each, 'failed')),
    ...conventionalComplaints(object).filter(
      each => each.type === 'Ready' || each.unattended,
    ),
  ];
}

/** There are few, so all are kept. */
export const NodePool = defineResource(
  {
    ...served,
    kind: 'NodePool',
    apiVersion: 'karpenter.sh/v1',
    subject: 'capacity',
    spec: {
      template: fields({
        metadata: fields({ labels: textMap() }),
        spec: fields({ nodeClassRef }),
      }),
    },
  },
  { complaints, unwell: undefined },
);
export type NodePool = ObjectOf<typeof NodePool>;

export const EC2NodeClass = defineResource(
  { ...served, kind: 'EC2NodeClass', apiVersion: 'karpenter.k8s.aws/v1' },
  { complaints },
);
export const AKSNodeClass = defineResource(
  {
    ...served,
    kind: 'AKSNodeClass',
    apiVersion: 'karpenter.azure.com/v1beta1',
    versions: ['v1alpha2'],
  },
  { complaints },
);

const STEPS = [
  ['Launched', 'has not been launched'],
  ['Registered', 'has not joined the cluster'],
  ['Initialized', 'has a node that is not initialized'],
];

export const NodeClaim = defineResource(
  {
    ...served,
    kind: 'NodeClaim',
    apiVersion: 'karpenter.sh/v1',
    subject: 'capacity',
    status: { nodeName: text },
  },
  {
    // A step that fails is Unknown, like one that is under way.
    complaints(claim) {
      if (claim.metadata.deletionTimestamp)
        return conventionalComplaints(claim);
      const [type, fault] =
        STEPS.find(([each]) => !conditionOf(claim, each, 'True')) ?? [];
      const step = type && conditionOf(claim, type);
      if (!fault || !step) return conventionalComplaints(claim);
      const { reason = '', message, status } = step;
      const hasFailed =
        type === 'Launched'
          ? reason !== 'AwaitingReconciliation' && Boolean(message)
          : status === 'False' &&
            reason !== 'NodeNotFound' &&
            type === 'Registered';
      const stage = hasFailed ? 'failed' : 'unready';
      return [{ stage, fault, type, reason, message, since: createdAt(claim) }];
    },
  },
);
export type NodeClaim = ObjectOf<typeof NodeClaim>;
