import { ClusterView } from '../../state/ClusterView';

/** An API server with the RBAC authorizer lists the hook that creates its default roles. */
export function isRbacOff({ probes: { readyz } }: ClusterView): boolean {
  const hooks = [...(readyz?.passing ?? []), ...(readyz?.failing ?? [])].filter(
    name => name.startsWith('poststarthook/'),
  );
  return (
    hooks.length > 0 && !hooks.includes('poststarthook/rbac/bootstrap-roles')
  );
}
