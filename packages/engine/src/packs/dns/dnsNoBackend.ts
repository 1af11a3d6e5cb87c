import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { refOf, refsOf } from '../../core/refs';
import { clusterDnsIfDown } from '../../model/clusterDns';
import { Service } from '../../model/kinds/apiServer';
import { nodesIfAllDown } from '../../model/nodeOutage';
import { wantedReplicas } from '../../model/ownership';
import { backendFault, workloadsBehind } from '../../model/serviceBackend';

/** As a cluster does whose kubelets point at another resolver, such as the cloud's. */
function isSwitchedOff(state: ClusterView, service: Service): boolean {
  const workloads = workloadsBehind(state, service);
  return workloads.length > 0 && !workloads.some(wantedReplicas);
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
        effect: 'cluster DNS is down',
        explanation: `${fault.text}. Pods cannot look up Services, or names outside the cluster.`,
        evidence: [fault.evidence],
        since: fault.since,
        onset: 'or-earlier',
        reach: 'all',
        dependsOn: refsOf(service, nodesIfAllDown(state)),
      };
    }
  },
  whyUnchecked: state =>
    state.memo(clusterDnsIfDown).some(each => isSwitchedOff(state, each))
      ? 'Cluster DNS is scaled to zero. Unless pods use another resolver, which is not checked, no name resolves.'
      : undefined,
};
