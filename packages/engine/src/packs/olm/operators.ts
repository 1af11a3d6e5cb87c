import { ClusterView } from '../../core/ClusterView';
import { Kind } from '../../core/Kind';
import { Platform } from '../../core/Pack';
import { ObjectRef } from '../../core/refs';
import { CustomResourceDefinition } from '../../model/kinds/apiServer';
import { lookUpDefinitions } from '../../model/lookUpDefinitions';
import { troubledPlans } from './installPlanFailed';
import { ClusterExtension, ClusterServiceVersion, Subscription } from './kinds';
import { olmNamespaces } from './olmItself';

/** "etcd-operator.v1.2.3" is the operator "etcd-operator". */
export function operatorName(csvName: string): string {
  return csvName.replace(/[.-]v?\d+\.\d+.*$/, '');
}

export function operatorOf(
  state: ClusterView,
  { kind, name, namespace }: ObjectRef,
): string | undefined {
  if (kind === ClusterServiceVersion.kind) return operatorName(name);
  if (kind === Subscription.kind)
    return state.get(Subscription, name, namespace).object?.spec.name;
  if (kind !== ClusterExtension.kind) return undefined;
  return (
    state.get(ClusterExtension, name).object?.spec.source.catalog.packageName ??
    name
  );
}

/** OpenShift's own operators count too. */
export function countOperators(state: ClusterView): string {
  const kinds: (Kind | undefined)[] = [
    ClusterServiceVersion,
    ClusterExtension,
    state.registry.find('ClusterOperator'),
  ];
  const { length } = kinds.flatMap(kind => (kind ? state.known(kind) : []));
  const hasOlm = state.coverageOf(ClusterServiceVersion) !== 'absent';
  return `${length} installed${hasOlm ? '' : ' (no OLM)'}`;
}

/** OLM itself, its catalogs, and the operators that it has installed. */
export function operatorPlatform(state: ClusterView): Platform {
  const deployments = new Set(
    state
      .known(ClusterServiceVersion)
      .flatMap(({ metadata, spec }) =>
        spec.install.spec.deployments.map(
          ({ name }) => `${metadata.namespace}/${name}`,
        ),
      ),
  );
  return {
    namespaces: ['olmv1-system', ...state.memo(olmNamespaces)],
    hasWorkload: ({ namespace, name }, { metadata }) =>
      deployments.has(`${namespace}/${name}`) ||
      metadata.labels['olm.catalogSource'] !== undefined ||
      metadata.annotations?.['olm.operatorGroup'] !== undefined ||
      state
        .known(ClusterExtension)
        .some(each => each.spec.namespace === namespace),
  };
}

/** A conversion webhook may be what keeps an operator from installing. */
export function lookUpConversions(state: ClusterView): void {
  for (const { spec, status } of state.known(ClusterServiceVersion)) {
    if (status.phase === 'Succeeded') continue;
    for (const name of spec.webhookdefinitions.flatMap(
      each => each.conversionCRDs,
    ))
      state.get(CustomResourceDefinition, name);
  }
  lookUpDefinitions(
    state,
    state
      .memo(troubledPlans)
      .flatMap(({ status }) => [status, ...status.conditions]),
  );
}
