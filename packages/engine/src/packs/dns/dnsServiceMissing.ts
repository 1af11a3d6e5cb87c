import { Check } from '../../core/Check';
import { evidence } from '../../core/evidence';
import { hasLabels } from '../../core/objects';
import { describeRef, ref, refOf, refsOf } from '../../core/refs';
import { workloadsOf } from '../../model/components';
import { dnsServices } from '../../model/dnsServices';
import { Service } from '../../model/kinds/apiServer';
import { wantedReplicas } from '../../model/ownership';
import { mayUseOtherResolver, server } from './components';
import { failedLookups } from './failedLookups';

export const dnsServiceMissing: Check = {
  id: 'dns-service-missing',
  subject: 'dns',
  finds: 'Critical. The DNS server runs, and has no Service.',
  graceSeconds: 120,
  *run(state) {
    const workload = workloadsOf(state, server).find(
      each =>
        wantedReplicas(each) &&
        /^(kube-system|openshift-dns)$/.test(each.metadata.namespace ?? ''),
    );
    if (
      !workload ||
      state.memo(dnsServices).items.length ||
      mayUseOtherResolver(state)
    )
      return;
    const { namespace } = workload.metadata;
    const { items, complete } = state.list(Service, { namespace });
    const isServed = items.some(
      ({ spec }) =>
        spec.ports.some(each => each.port === 53) &&
        hasLabels(workload.spec.template.metadata.labels, spec.selector),
    );
    if (!complete || isServed) return;
    const victims = state.memo(failedLookups);
    // A file may hold just the Services that someone picked. Every cluster has this one.
    if (!victims.length && !state.get(Service, 'kubernetes', 'default').object)
      return;
    const object = ref(
      Service,
      namespace === 'kube-system' ? 'kube-dns' : 'dns-default',
      namespace,
    );
    yield {
      object,
      severity: 'critical',
      title: `Cluster DNS is down: ${describeRef(object)} does not exist`,
      explanation: `${describeRef(workload)} has no Service, so nothing answers at the address that pods are given for DNS. They cannot look up Services, or names outside the cluster.`,
      evidence: [
        evidence(
          object,
          `No Service in ${namespace} leads to port 53 of ${describeRef(workload)}`,
        ),
      ],
      explains: refsOf(victims.map(each => refOf(each.pod))),
      reach: 'all',
    };
  },
};
