import { Reach } from '../../core/Reach';

const VITAL = [
  'dns',
  'etcd',
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
  'network',
];

const USERS = new Map([
  ['image-registry', 'users of the internal image registry'],
  ['ingress', 'workloads behind a Route or an Ingress'],
  ['openshift-apiserver', 'users of Routes, builds and image streams'],
  ['openshift-controller-manager', 'users of builds and DeploymentConfigs'],
  ['service-ca', 'users of serving certificates'],
  ['storage', 'workloads with volumes'],
]);

/** Who feels a ClusterOperator's fault. One that is only degraded still serves most. */
export function operatorReach(
  name: string,
  unavailable: boolean,
): Reach | undefined {
  if (VITAL.includes(name))
    return unavailable ? 'all' : { only: 'some workloads' };
  const only = USERS.get(name);
  return only ? { only } : undefined;
}
