import { ClusterView } from '../core/ClusterView';
import { Pack } from '../core/Pack';
import { APIService } from './kinds/apiServer';

/** The versions of each API group. The API server registers an APIService for those of every CRD. */
export function servedVersions(
  services: readonly APIService[],
): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const { metadata } of services) {
    const [version, ...parts] = metadata.name.split('.');
    const group = parts.join('.');
    groups.set(group, [...(groups.get(group) ?? []), version]);
  }
  return groups;
}

function served(state: ClusterView): Map<string, string[]> {
  return servedVersions(state.unsorted(APIService));
}

/** Whether the cluster has the pack's add-on. A file may show that by its objects alone. */
export function isInstalled(
  state: ClusterView,
  { installedIf, kinds = [] }: Pack,
): boolean {
  return (
    installedIf?.some(
      group =>
        state.memo(served).has(group) ||
        kinds.some(kind => kind.group === group && state.isCovered(kind)),
    ) ?? true
  );
}
