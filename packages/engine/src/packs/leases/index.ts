import { Pack } from '../../core/Pack';
import { plural } from '../../core/prose';
import { fullName, refOf } from '../../core/refs';
import { timeOf } from '../../core/time';
import {
  ClusterRole,
  ClusterRoleBinding,
  Lease,
  Role,
  RoleBinding,
} from '../../model/kinds/core';
import { holderHost, isHeld, leaderLeases } from '../../model/leases';
import { workloadNameOfPod } from '../../model/ownership';
import { leaderElectionLogChecks } from './leaderElectionLogChecks';
import { leaderElectionMessages } from './leaderElectionMessages';
import { leaderLeaseExpired } from './leaderLeaseExpired';
import { leaderLeaseFlapping } from './leaderLeaseFlapping';
import { leaderLeaseForbidden } from './leaderLeaseForbidden';
import { leaseRow } from './leaseRow';
import { schedulerIdle } from './schedulerIdle';

export const leases: Pack = {
  id: 'leases',
  title: 'Leader leases',
  kinds: [Lease, Role, RoleBinding, ClusterRole, ClusterRoleBinding],
  checks: [
    leaderLeaseExpired,
    leaderLeaseFlapping,
    leaderLeaseForbidden,
    schedulerIdle,
    ...leaderElectionLogChecks,
  ],
  // Whatever elects a leader is a controller. Those of any namespace may keep their lease in kube-system.
  platform(state) {
    const leaders = new Set(
      state.memo(leaderLeases).map(lease => {
        const { namespace } = lease.metadata;
        return `${namespace === 'kube-system' ? '' : namespace}/${workloadNameOfPod(holderHost(lease))}`;
      }),
    );
    return {
      hasWorkload: ({ namespace, name }) =>
        leaders.has(`${namespace}/${name}`) || leaders.has(`/${name}`),
    };
  },
  activity: state =>
    state
      .memo(leaderLeases)
      .filter(lease => lease.spec.leaseTransitions && isHeld(lease, state.now))
      .map(lease => ({
        at: timeOf(lease.spec.acquireTime),
        text: `Leader handover: ${holderHost(lease)} took over lease ${fullName(lease.metadata)}.`,
        object: refOf(lease),
      })),
  cardLine: {
    subject: 'leases',
    text: state => plural(state.known(Lease).length, 'lease'),
  },
  tables: {
    leases: state =>
      state.unsorted(Lease).map(lease => leaseRow(lease, state.now)),
  },
  messages: [leaderElectionMessages],
};
