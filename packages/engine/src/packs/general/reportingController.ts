import { ClusterView } from '../../core/ClusterView';
import { Finding } from '../../core/Finding';
import { ObjectRef, ref, refOf } from '../../core/refs';
import { Deployment } from '../../model/kinds/workloads';
import { WORKLOAD_KINDS, workloadNameOfPod } from '../../model/ownership';
import { isPlatformWorkload } from '../../model/platform';

/**
 * Who reported an error, without the pod's name and the id that some add:
 * the Event's source, else the API group, else the controller of that kind.
 */
export function reporterOf({
  error,
  object: { group, kind },
}: Finding): string {
  const ofKind = group?.includes('.')
    ? group
    : `${kind.toLowerCase()}-controller`;
  return workloadNameOfPod(error?.reporter?.split('_')[0] ?? ofKind);
}

/** The workload of the controller that reported these findings' errors, else its name. */
export function reportingController(
  state: ClusterView,
  findings: readonly Finding[],
): ObjectRef {
  const [first] = findings;
  const reporter = reporterOf(first);
  const names = [
    ...(first.error?.reporter?.split(/[_/]/).map(workloadNameOfPod) ?? []),
    reporter.split('.')[0],
  ];
  state.named(Deployment, names[names.length - 1]);
  const tenants = new Set(findings.map(each => each.object.namespace));
  const [workload, rival] = WORKLOAD_KINDS.flatMap(kind => state.known(kind))
    .filter(({ metadata, spec }) =>
      isPlatformWorkload(state, metadata, spec.template)
        ? names.some(name => `${name}-`.startsWith(`${metadata.name}-`))
        : names.includes(metadata.name) && !tenants.has(metadata.namespace),
    )
    .sort((a, b) => b.metadata.name.length - a.metadata.name.length);
  return workload && workload.metadata.name !== rival?.metadata.name
    ? refOf(workload)
    : ref('Component', reporter);
}
