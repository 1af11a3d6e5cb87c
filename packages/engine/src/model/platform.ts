import { ClusterView } from '../core/ClusterView';
import { distinct } from '../core/collections';
import { hasLabels } from '../core/objects';
import { TextMap } from '../core/shape';
import { ClusterExtension, ClusterServiceVersion } from '../packs/olm/kinds';
import { olmNamespaces } from '../packs/olm/olmItself';
import { backendServices } from './backendServices';
import { Namespace } from './kinds/core';
import { holderHost, leaderLeases } from './leaseHolder';
import { workloadNameOfPod } from './ownership';

const ALWAYS = ['kube-system', 'openshift-*', 'olmv1-system'];

function patterns(state: ClusterView): string[] {
  return [...ALWAYS, ...state.platformNamespaces, ...state.memo(olmNamespaces)];
}

export function isPlatformNamespace(
  state: ClusterView,
  namespace: string | undefined,
): boolean {
  return state
    .memo(patterns)
    .some(each =>
      each.endsWith('*')
        ? namespace?.startsWith(each.slice(0, -1))
        : each === namespace,
    );
}

/** The namespaces whose workloads are read even when nothing points at them. */
export function closelyWatchedNamespaces(state: ClusterView): string[] {
  return distinct([
    'kube-system',
    ...state
      .known(Namespace)
      .map(each => each.metadata.name)
      .filter(name => isPlatformNamespace(state, name)),
  ]);
}

/** `namespace/name` of operators' workloads; `/name` where only a lease tells of one. */
function operatorWorkloads(state: ClusterView): Set<string> {
  const installed = state
    .known(ClusterServiceVersion)
    .flatMap(csv =>
      csv.spec.install.spec.deployments.map(
        each => `${csv.metadata.namespace}/${each.name}`,
      ),
    );
  const leading = state.memo(leaderLeases).map(lease => {
    const { namespace } = lease.metadata;
    return `${namespace === 'kube-system' ? '' : namespace}/${workloadNameOfPod(holderHost(lease))}`;
  });
  return new Set([...installed, ...leading]);
}

/** A pod, or a workload's template for one. */
interface PodLike {
  metadata: { labels: TextMap; annotations?: TextMap };
  spec: { priorityClassName?: string };
}

/**
 * Whether a workload is the platform's rather than an application: it is in a platform
 * namespace, has a system priority, or runs an operator, a catalog, a webhook or an APIService.
 */
export function isPlatformWorkload(
  state: ClusterView,
  { namespace, name }: { namespace?: string; name: string },
  pod: PodLike,
): boolean {
  const podLabels = pod.metadata.labels;
  const operators = state.memo(operatorWorkloads);
  return (
    isPlatformNamespace(state, namespace) ||
    pod.spec.priorityClassName?.startsWith('system-') ||
    operators.has(`${namespace}/${name}`) ||
    operators.has(`/${name}`) ||
    podLabels['olm.catalogSource'] !== undefined ||
    pod.metadata.annotations?.['olm.operatorGroup'] !== undefined ||
    state
      .known(ClusterExtension)
      .some(each => each.spec.namespace === namespace) ||
    state.memo(backendServices).some(({ metadata, spec }) => {
      const selecting = Object.keys(spec.selector).length > 0;
      return (
        metadata.namespace === namespace &&
        selecting &&
        hasLabels(podLabels, spec.selector)
      );
    })
  );
}
