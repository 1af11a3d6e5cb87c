import { Pack } from '../../core/Pack';
import {
  ClusterRole,
  ClusterRoleBinding,
  Lease,
  Role,
  RoleBinding,
} from '../../model/kinds/core';
import { leaderLeaseExpired } from './leaderLeaseExpired';
import { leaderLeaseFlapping } from './leaderLeaseFlapping';
import { leaderLeaseForbidden } from './leaderLeaseForbidden';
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
  ],
};
