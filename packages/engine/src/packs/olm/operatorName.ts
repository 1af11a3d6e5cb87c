import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../../core/ClusterView';
import { ClusterExtension, Subscription } from './kinds';

/** "etcd-operator.v1.2.3" is the operator "etcd-operator". */
export function operatorName(csvName: string): string {
  return csvName.replace(/[.-]v?\d+\.\d+.*$/, '');
}

/** The operator that an object stands for, if any. */
export function operatorOf(
  state: ClusterView,
  { kind, name, namespace }: ObjectRef,
): string | undefined {
  switch (kind) {
    case 'ClusterServiceVersion':
      return operatorName(name);
    case 'Subscription':
      return state.get(Subscription, name, namespace).object?.spec.name;
    case 'ClusterExtension':
      return (
        state.get(ClusterExtension, name).object?.spec.source.catalog
          .packageName ?? name
      );
    case 'ClusterOperator':
      return name;
    default:
      return undefined;
  }
}
