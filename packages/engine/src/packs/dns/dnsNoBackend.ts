import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { refOf, refsOf } from '../../core/refs';
import { clusterDnsIfDown } from '../../model/dnsServices';
import { Service } from '../../model/kinds/apiServer';
import { Node } from '../../model/kinds/core';
import { nodesIfAllDown } from '../../model/nodeOutage';
import { wantedReplicas } from '../../model/ownership';
import { backendFault, workloadsBehind } from '../../model/serviceBackend';
import { mayUseOtherResolver } from './components';
import { failedLookups } from './failedLookups';

function isScaledToZero(state: ClusterView, service: Service): boolean {
  const workloads = workloadsBehind(state, service);
  return workloads.length > 0 && !workloads.some(wantedReplicas);
}

/** As in a cluster whose kubelets point at the cloud's resolver. */
function isSwitchedOff(state: ClusterView, service: Service): boolean {
  return (
    mayUseOtherResolver(state) &&
    (isScaledToZero(state, service) ||
      (state.known(Node).length > 0 && !workloadsBehind(state, service).length))
  );
}

export const dnsNoBackend: Check = {
  id: 'dns-no-backend',
  subject: 'dns',
  finds: "Critical. The cluster's DNS Service has no ready endpoint.",
  graceSeconds: 120,
  *run(state) {
    for (const service of state.memo(clusterDnsIfDown)) {
      const { name, namespace = '' } = service.metadata;
      const port = service.spec.ports[0]?.port;
      const fault = backendFault(state, { name, namespace, port });
      if (!fault || isSwitchedOff(state, service)) continue;
      yield {
        object: refOf(service),
        severity: 'critical',
        title: 'Cluster DNS is down',
        effect: isScaledToZero(state, service)
          ? undefined
          : 'cluster DNS is down',
        explanation: `${fault.text}. Pods cannot look up Services, or names outside the cluster.`,
        evidence: [fault.evidence],
        since: fault.since,
        onset: 'or-earlier',
        reach: 'all',
        explains: state.memo(failedLookups).map(each => refOf(each.pod)),
        dependsOn: refsOf(service, nodesIfAllDown(state)),
      };
    }
  },
  whyUnchecked: state =>
    state.memo(clusterDnsIfDown).some(each => isSwitchedOff(state, each))
      ? 'Cluster DNS has no pods. Unless pods use the cloud’s resolver, which is not checked, no name resolves.'
      : undefined,
};
