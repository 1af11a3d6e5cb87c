import { Complaint } from '../../core/Complaint';
import { ObjectOf } from '../../core/Kind';
import { changedAt, createdAt } from '../../core/objects';
import { fields, text, textMap } from '../../core/shape';
import { earliest, timeOf } from '../../core/time';
import {
  conditionComplaint,
  conventionalComplaints,
} from '../../model/conventions';
import { defineResource } from '../../model/defineResource';
import { Resource } from '../../model/kinds/resource';

const machine = {
  kind: 'Machine',
  read: 'poll',
  subject: 'capacity',
  spec: { clusterName: text, metadata: fields({ labels: textMap() }) },
  status: { nodeRef: fields({ name: text }), lastUpdated: text },
} as const;

type Placed = Resource & {
  status: { nodeRef: { name?: string }; lastUpdated?: string };
};

/** The conditions that say what is awaited, in the order in which a machine passes them. */
const COMING = [
  'MachineCreation',
  'BootstrapReady',
  'BootstrapConfigReady',
  'InfrastructureReady',
  'InstanceExists',
  'Ready',
];
const GOING = [
  'Drainable',
  'Drained',
  'DrainingSucceeded',
  'VolumeDetachSucceeded',
  'Terminable',
  'Deleting',
  'InfrastructureReady',
];

function awaited({ status }: Placed, types: string[]) {
  return types.flatMap(type =>
    status.conditions.filter(
      each =>
        each.type === type &&
        (each.status === 'True') === (type === 'Deleting'),
    ),
  )[0];
}

function complaints(object: Placed): Complaint[] {
  const { phase = '', error, nodeRef, lastUpdated } = object.status;
  const deleted = timeOf(object.metadata.deletionTimestamp);
  const step = awaited(object, deleted ? GOING : COMING);
  const { reason, message } = step ?? {};
  if (deleted) {
    const fault = 'is still being deleted';
    return [{ stage: 'changing', fault, reason, message, since: deleted }];
  }
  if (phase === 'Failed') {
    const since = earliest([timeOf(lastUpdated), changedAt(step)]);
    const fault = 'has failed';
    return [{ stage: 'failed', fault, message: error ?? message, since }];
  }
  if (/^(Pending|Provisioning|Provisioned|)$/.test(phase) && !nodeRef.name) {
    const since = createdAt(object);
    const fault = `has not become a node${phase && ` (${phase})`}`;
    return phase || since
      ? [{ stage: 'unready', fault, reason, message: error ?? message, since }]
      : [];
  }
  return step?.type === 'Ready' || step?.type === 'InfrastructureReady'
    ? [conditionComplaint(step, 'unready')]
    : conventionalComplaints(object).filter(
        each => !each.type && !each.unattended,
      );
}

export const OpenShiftMachine = defineResource(
  { ...machine, apiVersion: 'machine.openshift.io/v1beta1' },
  { complaints },
);

export const OpenShiftMachineSet = defineResource({
  kind: 'MachineSet',
  apiVersion: 'machine.openshift.io/v1beta1',
  read: 'poll',
});

export const ClusterApiMachine = defineResource(
  { ...machine, apiVersion: 'cluster.x-k8s.io/v1beta2', versions: ['v1beta1'] },
  { complaints },
);

export type Machine = ObjectOf<typeof OpenShiftMachine>;
