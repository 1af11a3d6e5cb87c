import { ClusterView } from '../core/ClusterView';
import { memoize } from '../core/collections';
import { Pack } from '../core/Pack';
import { APIService } from './kinds/apiServer';

/** A fleet's clusters have the same few hundred. */
const versionAndGroup = memoize((name: string) => {
  const [version, ...parts] = name.split('.');
  return { version, group: parts.join('.') };
}, 5000);

/** The versions of each API group. The API server registers an APIService for those of every CRD. */
export function servedVersions(
  services: readonly APIService[],
): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const { metadata } of services) {
    const { version, group } = versionAndGroup(metadata.name);
    groups.set(group, groups.get(group)?.concat(version) ?? [version]);
  }
  return groups;
}

function served(state: ClusterView): Map<string, string[]> {
  return servedVersions(state.unsorted(APIService));
}

export function isServed(state: ClusterView, group: string): boolean {
  return state.memo(served).has(group);
}

/** Whether the cluster has the pack's add-on. A file may show that by its objects alone. */
export function isInstalled(
  state: ClusterView,
  { installedIf, kinds = [] }: Pack,
): boolean {
  return (
    installedIf?.some(
      group =>
        isServed(state, group) ||
        kinds.some(kind => kind.group === group && state.isCovered(kind)),
    ) ?? true
  );
}
