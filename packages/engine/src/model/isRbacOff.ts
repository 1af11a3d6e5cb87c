import { ClusterView } from '../core/ClusterView';
import { ClusterRole, Role } from './kinds/core';

const RBAC_HOOK = 'poststarthook/rbac/bootstrap-roles';

/** The API server is seen to run the RBAC authorizer: by its hook, or by a role that only this hook creates. */
export function isRbacOn(state: ClusterView): boolean {
  if (isRbacOff(state)) return false;
  return (
    state.probes.readyz?.passing.includes(RBAC_HOOK) ||
    state
      .known(ClusterRole)
      .some(each => each.metadata.name === 'system:discovery') ||
    state
      .known(Role, 'kube-system')
      .some(each => each.metadata.name.startsWith('system::leader-locking-'))
  );
}

/** An API server with the RBAC authorizer lists the hook that creates its default roles. */
export function isRbacOff({ probes: { readyz }, paste }: ClusterView): boolean {
  // Whoever pastes the list may have cut it.
  if (paste) return false;
  const hooks = [...(readyz?.passing ?? []), ...(readyz?.failing ?? [])].filter(
    name => name.startsWith('poststarthook/'),
  );
  return hooks.length > 0 && !hooks.includes(RBAC_HOOK);
}
