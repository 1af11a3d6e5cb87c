import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { distinct, uniqueBy } from '../../core/collections';
import { Finding } from '../../core/Finding';
import { selects } from '../../core/objects';
import { listed } from '../../core/prose';
import { describeRef, ref, refKey, refOf } from '../../core/refs';
import { bySince } from '../../core/time';
import { workloadsOf } from '../../model/components';
import { dnsServices } from '../../model/dnsServices';
import { NetworkPolicy, Service } from '../../model/kinds/apiServer';
import { Node } from '../../model/kinds/core';
import { wantedReplicas } from '../../model/ownership';
import { componentOfPod } from '../../model/podNetwork';
import { podTroubles } from '../../model/podTrouble';
import { workloadsBehind } from '../../model/serviceBackend';
import { SEVERAL_TENANTS } from '../../model/tenants';
import { whyNotOnNode } from '../../model/whyNotOnNode';
import { nodeCache } from './components';
import { FailedLookup, failedLookups } from './failedLookups';

type Blame = Pick<Finding, 'object' | 'reach'> & { why: string };

/** A policy that isolates the DNS pods, where none lets queries in. */
function blockingPolicy(
  state: ClusterView,
  service: Service,
): NetworkPolicy | undefined {
  const labels =
    workloadsBehind(state, service).at(0)?.spec.template.metadata.labels ??
    service.spec.selector;
  const policies = state
    .list(NetworkPolicy, { namespace: service.metadata.namespace })
    .items.filter(
      ({ spec }) =>
        selects(spec.podSelector, labels) &&
        (!spec.policyTypes.length || spec.policyTypes.includes('Ingress')),
    );
  const letsIn = policies
    .flatMap(each => each.spec.ingress)
    .some(
      ({ ports }) =>
        !ports.length ||
        ports.some(
          ({ port = 53, endPort }) =>
            endPort || /^(53|5353|dns.*)$/.test(`${port}`),
        ),
    );
  return letsIn ? undefined : policies[0];
}

function blame(
  state: ClusterView,
  service: Service,
  victims: FailedLookup[],
): Blame {
  const nodes = distinct(victims.map(each => each.pod.spec.nodeName)).sort();
  const cache = workloadsOf(state, nodeCache).find(wantedReplicas);
  const keptOff = cache
    ? nodes.map(node => whyNotOnNode(state, cache, node))
    : [];
  if (cache && keptOff.every(Boolean))
    return {
      object: refOf(cache),
      reach: { nodes },
      why: `the DNS cache ${describeRef(cache)} has no pod on ${listed(nodes)}: it ${keptOff[0]}`,
    };
  const policy = blockingPolicy(state, service);
  if (policy)
    return {
      object: refOf(policy),
      reach: 'all',
      why: `${describeRef(policy)} lets no query reach the DNS pods`,
    };
  if (nodes.length === 1 && state.known(Node).length > 1)
    return {
      object: ref(Node, nodes[0]),
      reach: { nodes },
      why: `all are on node ${nodes[0]}, so suspect its network, its kube-proxy or its kubelet's clusterDNS`,
    };
  const { clusterIP } = service.spec;
  if (
    !cache &&
    clusterIP &&
    victims.every(({ server }) => server && server !== clusterIP)
  )
    return {
      object: refOf(service),
      reach: 'all',
      why: `they ask another address than ${clusterIP}, which ${describeRef(service)} has`,
    };
  return {
    object: refOf(
      cache && victims.every(each => each.server?.startsWith('169.254.'))
        ? cache
        : (workloadsBehind(state, service).at(0) ?? service),
    ),
    reach: { only: 'whatever looks up such names' },
    why: 'suspect the servers that DNS forwards to, its load, or the network between nodes',
  };
}

export const dnsLookupsFailing: Check = {
  id: 'dns-lookups-failing',
  subject: 'dns',
  finds:
    'Warning. Pods in three or more namespaces fail for want of an answer from DNS, and nothing else explains it. Critical if a NetworkPolicy or a wrong address stops every query.',
  graceSeconds: 600,
  run: () => [],
  *explain(state, unexplained) {
    const open = new Set(
      unexplained.flatMap(each => each.alsoAbout ?? []).map(refKey),
    );
    const victims = state
      .memo(failedLookups)
      .filter(each => open.has(refKey(refOf(each.pod))))
      .sort(bySince(state.now));
    const leaders = uniqueBy(victims, each => each.pod.metadata.namespace);
    const [service] = state.memo(dnsServices).items;
    if (!service || leaders.length < SEVERAL_TENANTS) return;
    const { why, ...blamed } = blame(state, service, victims);
    yield {
      ...blamed,
      identity: 'lookups',
      severity: blamed.reach === 'all' ? 'critical' : 'warning',
      title: `Names do not resolve for pods in ${leaders.length} namespaces: see ${describeRef(blamed.object)}`,
      explanation: `Pods in ${listed(leaders.map(each => each.pod.metadata.namespace ?? ''))} get no answer from cluster DNS, although its Service has ready endpoints; ${why}.`,
      evidence: [
        {
          text: `${victims.length} pods report lookups that failed`,
          object: blamed.object,
        },
        ...leaders.slice(0, 5).map(each => each.evidence),
      ],
      since: leaders[SEVERAL_TENANTS - 1].since,
      explains: victims.map(each => refOf(each.pod)),
      // A cache pod that finds no room does not say which node is left without one.
      dependsOn: state
        .memo(podTroubles)
        .filter(
          ({ pod, type }) =>
            type === 'unschedulable' &&
            componentOfPod(state, pod) === nodeCache,
        )
        .map(each => refOf(each.pod)),
      values: {
        namespace: service.metadata.namespace,
        service: service.metadata.name,
        victimNamespace: victims[0].pod.metadata.namespace,
        victim: victims[0].pod.metadata.name,
      },
    };
  },
};
