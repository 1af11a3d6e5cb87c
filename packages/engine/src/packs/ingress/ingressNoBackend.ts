import { Check } from '../../core/Check';
import { describeLabels, hasLabels } from '../../core/objects';
import { describeRef, refOf } from '../../core/refs';
import { uniqueBy } from '../../core/collections';
import { componentOf, workloadsOf } from '../../model/components';
import { Service } from '../../model/kinds/apiServer';
import { readyReplicas } from '../../model/ownership';
import { backendFault } from '../../model/serviceBackend';
import { CONTROLLERS } from './components';

export const ingressNoBackend: Check = {
  id: 'ingress-no-backend',
  subject: 'ingress',
  finds:
    "Critical. An ingress controller's pods are ready, and no Service that lets traffic in selects them.",
  graceSeconds: 300,
  *run(state) {
    for (const controller of CONTROLLERS.filter(each => each.isProxy)) {
      const workloads = workloadsOf(state, controller);
      for (const workload of uniqueBy(
        workloads.filter(readyReplicas),
        each => each.metadata.namespace,
      )) {
        const { namespace } = workload.metadata;
        const entries = state
          .list(Service, { namespace })
          .items.filter(
            ({ metadata, spec }) =>
              /^(LoadBalancer|NodePort)$/.test(spec.type ?? '') &&
              componentOf(state, metadata, { metadata, spec: {} }) ===
                controller,
          );
        const isReached = entries.some(({ spec }) =>
          workloads.some(each =>
            hasLabels(each.spec.template.metadata.labels, spec.selector),
          ),
        );
        if (isReached || !entries.length) continue;
        const [service] = entries;
        const fault = backendFault(state, {
          ...service.metadata,
          port: service.spec.ports[0]?.port,
        });
        if (!fault) continue;
        yield {
          object: refOf(service),
          severity: 'critical',
          title: `${describeRef(service)} does not lead to ${controller.name}`,
          explanation: `${describeRef(service)} selects ${describeLabels(service.spec.selector)}, which the ready pods of ${describeRef(workload)} do not have. It has no endpoint, so no request from outside gets through.`,
          evidence: [fault.evidence],
          since: fault.since,
          onset: 'or-earlier',
          reach: controller.whenDown?.(state, refOf(workload)).reach,
        };
      }
    }
  },
};
