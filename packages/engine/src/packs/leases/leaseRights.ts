import { ClusterView } from '../../core/ClusterView';
import { NamespacedName, ObjectRef } from '../../core/refs';
import {
  ClusterRole,
  ClusterRoleBinding,
  Role,
  RoleBinding,
} from '../../model/kinds/core';

interface LeaseRights {
  /** Of the verbs that leader election needs, those that no role that was read grants. */
  lacking: string[];
  /** A role of the account's that names leases, and so was meant to grant them. */
  role?: Role | ClusterRole;
  /** The account has bindings, and every binding and role could be read. */
  complete: boolean;
}

const NEEDED = ['get', 'update'];

const covers = (granted: readonly string[], wanted: string) =>
  granted.includes(wanted) || granted.includes('*');

function binds(
  { subjects, metadata }: RoleBinding | ClusterRoleBinding,
  account: ObjectRef,
): boolean {
  const groups = [
    'system:authenticated',
    'system:serviceaccounts',
    `system:serviceaccounts:${account.namespace}`,
  ];
  return subjects.some(
    ({ kind, name = '', namespace = metadata.namespace }) => {
      if (kind === 'Group') return groups.includes(name);
      if (kind === 'User')
        return (
          name === `system:serviceaccount:${account.namespace}:${account.name}`
        );
      return name === account.name && namespace === account.namespace;
    },
  );
}

/** What RBAC lets a service account do with one lease. */
export function leaseRights(
  state: ClusterView,
  account: ObjectRef,
  lease: NamespacedName,
): LeaseRights {
  const listings = [
    state.list(RoleBinding, { namespace: lease.namespace }),
    state.list(ClusterRoleBinding),
  ];
  const roles = listings
    .flatMap(listing => [...listing.items])
    .filter(binding => binds(binding, account))
    .map(({ roleRef: { kind, name = '' } }) =>
      kind === 'Role'
        ? state.get(Role, name, lease.namespace).object
        : state.get(ClusterRole, name).object,
    );
  const leaseRules = (role: (typeof roles)[number]) =>
    role?.rules.filter(
      rule =>
        covers(rule.apiGroups, 'coordination.k8s.io') &&
        covers(rule.resources, 'leases'),
    ) ?? [];
  const rules = roles
    .flatMap(leaseRules)
    .filter(
      rule =>
        !rule.resourceNames.length || rule.resourceNames.includes(lease.name),
    );
  return {
    lacking: NEEDED.filter(
      verb => !rules.some(rule => covers(rule.verbs, verb)),
    ),
    role: roles.find(role => leaseRules(role).length),
    complete:
      roles.length > 0 &&
      roles.every(Boolean) &&
      listings.every(listing => listing.complete),
  };
}
