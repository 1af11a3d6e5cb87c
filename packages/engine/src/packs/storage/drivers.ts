import { ClusterView } from '../../core/ClusterView';
import { distinct } from '../../core/collections';
import { Platform } from '../../core/Pack';
import { fullName, ObjectRef, ref, refsOf } from '../../core/refs';
import { Lease, Node } from '../../model/kinds/core';
import { DaemonSet, Deployment, Pod } from '../../model/kinds/workloads';
import { isNodeDown } from '../../model/nodeOutage';
import { isShortOfPods, Workload, WORKLOAD_KINDS } from '../../model/ownership';
import { StorageClass } from './kinds';

/** Kubernetes' own containers, which every CSI driver runs beside its plugin. */
const SIDECAR =
  /driver-registrar|(csi|external)-(provisioner|attacher|resizer)/;
/** Words that tell no driver from another. */
const COMMON =
  /^(csi|driver|storage|k8s|sigs|kubernetes|provisioner|external|com|io|org|net)$/;
/** Each costs a live source a look-up. */
export const MOST_LOOKUPS = 10;

function containersOf({ spec }: Workload): string {
  return spec.template.spec.containers
    .map(({ name, image }) => `${name} ${image?.split('/').at(-1)}`)
    .join(' ');
}

function candidates(state: ClusterView): Workload[] {
  return WORKLOAD_KINDS.flatMap(kind => state.known(kind)).filter(
    each =>
      /csi|provisioner/.test(each.metadata.name) ||
      SIDECAR.test(containersOf(each)),
  );
}

/**
 * No field ties a workload to its driver. But a driver's name leads with the word that
 * tells it from its maker's others, and its workloads are named for it: "ebs" of ebs.csi.aws.com.
 */
function namedFor(driver: string, workloads: readonly Workload[]): Workload[] {
  const words = distinct(driver.replace(/.*\//, '').split(/[.-]/)).filter(
    word => word && !COMMON.test(word),
  );
  const scored = workloads.map(workload => {
    const names = `${fullName(workload.metadata)} ${containersOf(workload)}`;
    const found = words.filter(word => names.includes(word));
    return { workload, score: found[0] === words[0] ? found.length : 0 };
  });
  const best = Math.max(1, ...scored.map(each => each.score));
  return scored.filter(each => each.score === best).map(each => each.workload);
}

function knownControllers(state: ClusterView, driver: string): Workload[] {
  return namedFor(
    driver,
    state.memo(candidates).filter(each => each.kind !== 'DaemonSet'),
  );
}

/** The workloads that make and attach the driver's volumes. A managed cluster may run them out of sight. */
export function controllersOf(state: ClusterView, driver: string): Workload[] {
  // One that is no CSI driver has no node plugin to show where it is installed.
  if (driver.includes('/')) {
    const name = driver.replace(/.*\//, '').replace(/-provisioner$/, '');
    state.named(Deployment, `${name}-provisioner`);
  }
  return knownControllers(state, driver);
}

/** The controllers, and the leases that their sidecars take under the driver's name. */
export function controllerRefs(
  state: ClusterView,
  driver: string,
): ObjectRef[] {
  const name = driver.replace(/[^a-zA-Z0-9-]/g, '-');
  const leases = state
    .known(Lease)
    .filter(({ metadata }) =>
      [name, `external-attacher-leader-${name}`].includes(metadata.name),
    );
  return refsOf(controllersOf(state, driver), leases);
}

/** The DaemonSet that mounts the driver's volumes. Its twin for Windows wants no pods on most clusters. */
export function nodePluginOf(
  state: ClusterView,
  driver: string,
): Workload | undefined {
  const size = (each: Workload) => each.status.desiredNumberScheduled ?? 0;
  return namedFor(
    driver,
    state.memo(candidates).filter(each => each.kind === 'DaemonSet'),
  ).sort((a, b) => size(b) - size(a))[0];
}

/** A driver with a namespace of its own keeps its storage system there too: those of its workloads that lack pods. */
export function ailingBackend(state: ClusterView, driver: string): ObjectRef[] {
  const namespace = nodePluginOf(state, driver)?.metadata.namespace;
  if (!namespace || /^(kube-system|default)$/.test(namespace)) return [];
  return refsOf(
    WORKLOAD_KINDS.flatMap(kind => state.known(kind, namespace)).filter(
      each => isShortOfPods(each) && !state.memo(candidates).includes(each),
    ),
  );
}

/** What mounting takes on these nodes: that they are up, and the plugin's pods there. */
export function nodeSide(
  state: ClusterView,
  plugin: Workload | undefined,
  nodes: readonly string[],
): ObjectRef[] {
  return nodes.slice(0, MOST_LOOKUPS).flatMap(node =>
    refsOf(
      isNodeDown(state, node) && ref(Node, node),
      plugin &&
        state.list(Pod, {
          namespace: plugin.metadata.namespace,
          labels: plugin.spec.selector.matchLabels,
          node,
        }).items,
    ),
  );
}

/** A CSI driver's namespace is the platform's, and so is whatever provisions for a class. */
export function storagePlatform(state: ClusterView): Platform {
  const plugins = state
    .known(DaemonSet)
    .filter(each => SIDECAR.test(containersOf(each)));
  const drivers = distinct(
    state.known(StorageClass).map(each => each.provisioner),
  );
  const workloads = new Set(
    [
      ...plugins,
      ...drivers.flatMap(driver => knownControllers(state, driver)),
    ].map(each => fullName(each.metadata)),
  );
  return {
    namespaces: distinct(plugins.map(each => each.metadata.namespace)).filter(
      name => name !== 'default',
    ),
    hasWorkload: workload => workloads.has(fullName(workload)),
  };
}
