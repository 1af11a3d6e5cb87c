import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../core/ClusterView';
import { ref } from '../core/refs';
import { CatalogSource, ClusterCatalog } from '../packs/olm/kinds';
import { MachineConfigPool } from '../packs/openshift/kinds';
import { APIService } from './kinds/apiServer';
import { Node } from './kinds/core';
import { isNodeDown } from './nodeOutage';
import { reportedNodes } from './reportedNodes';

type Reader = [RegExp, (match: string[], state: ClusterView) => ObjectRef[]];

/** Stands for the conversion webhook of a custom resource, which messages name by group and kind. */
export function conversionRef(
  group: string | undefined,
  kind: string | undefined,
): ObjectRef {
  return ref('ConversionWebhook', `${kind}.${group}`);
}

export const FAILED_WEBHOOK_CALL =
  /failed calling (?:admission )?webhook \\*"([^"\\]+)\\*"/g;
export const FAILED_CONVERSION =
  /conversion webhook for ([\w.-]+)\/\w+, Kind=(\w+) (?:failed|returned)/g;

/** How Kubernetes, OLM and OpenShift name, in an error, the thing that let them down. */
const READERS: Reader[] = [
  [FAILED_WEBHOOK_CALL, ([, name]) => [ref('Webhook', name)]],
  [FAILED_CONVERSION, ([, group, kind]) => [conversionRef(group, kind)]],
  [
    /(?<![\w./-])([\w.-]+)\/(v\w+): (?:stale GroupVersion|the server is currently unable|received empty|an error on the server)/g,
    ([, group, version]) => [ref(APIService, `${version}.${group}`)],
  ],
  [
    /unable to handle the request \(\w+ \w+\.([\w.-]+)/g,
    ([, group], state) =>
      state
        .known(APIService)
        .filter(({ metadata }) => metadata.name.replace(/^\w+\./, '') === group)
        .map(({ metadata }) => ref(APIService, metadata.name)),
  ],
  [
    /apiservices?\.apiregistration\.k8s\.io\/([\w.-]+)/g,
    ([, name]) => [ref(APIService, name)],
  ],
  [
    /from source ([\w.-]+)\/([\w-]+)/g,
    ([, name, namespace]) => [ref(CatalogSource, name, namespace)],
  ],
  [
    /using catalog ([\w.-]+) \(in namespace ([\w-]+)/g,
    ([, name, namespace]) => [ref(CatalogSource, name, namespace)],
  ],
  [
    /using catalogsource ([\w-]+)\/([\w.-]+)/g,
    ([, namespace, name]) => [ref(CatalogSource, name, namespace)],
  ],
  [
    /error looking up service account ([\w-]+)\/([\w.-]+)/g,
    ([, namespace, name]) => [ref('ServiceAccount', name, namespace)],
  ],
  [/catalog "([\w.-]+)"/g, ([, name]) => [ref(ClusterCatalog, name)]],
  [
    /Object (\w+)\.(?:([\w.-]+)\/)?v\w+ ([\w-]*)\/([\w.-]+):/g,
    ([, kind, group, namespace, name]) => [ref(kind, name, namespace, group)],
  ],
  [
    /(?:MachineConfigPool|\bpool) ([\w.-]+) (?:is|has) not/g,
    ([, name]) => [ref(MachineConfigPool, name)],
  ],
  [
    /(?:(Deployment|DaemonSet|StatefulSet) "\/?|(Deployment|DaemonSet)Rollout of )([\w-]+)\/([\w.-]+)/g,
    ([, kind, rolledOut, namespace, name]) => [
      ref(kind ?? rolledOut, name, namespace),
    ],
  ],
  [
    /etcdserver: (?:request timed out|mvcc: database space exceeded|no leader|corrupt cluster|too many requests)/g,
    () => [ref('Component', 'etcd')],
  ],
  // A hosted control plane reaches pods through a tunnel that these agents hold open.
  [
    /No agent available/g,
    () =>
      ['Deployment', 'DaemonSet'].map(kind =>
        ref(kind, 'konnectivity-agent', 'kube-system'),
      ),
  ],
];

/** The objects that an error message puts its failure down to. */
export function mentionedIn(
  state: ClusterView,
  message: string | undefined,
): ObjectRef[] {
  if (!message) return [];
  return READERS.flatMap(([pattern, read]) =>
    [...message.matchAll(pattern)].flatMap(match => read(match, state)),
  ).map(each => state.registry.resolve(each));
}

/** The words of a message that could be an object's name. */
export function wordsIn(message: string | undefined): string[] {
  return [...new Set(message?.match(/[a-z0-9]+(?:[.-][a-z0-9]+)*/g))];
}

/** The nodes that a message names and that are down. */
export function downNodesIn(
  state: ClusterView,
  message: string | undefined,
  now: number,
): ObjectRef[] {
  return wordsIn(message)
    .filter(
      word =>
        isNodeDown(state, word, now) ||
        state.memo(reportedNodes).some(each => each.name === word),
    )
    .map(name => ref(Node, name));
}
