import { ClusterSize } from '../ClusterSize';
import { PLATFORM_OPERATORS, platformNamespace } from './platform';
import { Identity, Series } from './Series';
import {
  INSTALLED_AT,
  nodeName,
  operatorName,
  SECOND,
  tag,
  uidOf,
} from './values';

const microTime = (time: number) =>
  new Date(time).toISOString().replace('Z', '000Z');
const ACQUIRED = microTime(Date.parse(INSTALLED_AT));

function leaders(
  count: number,
  [renewSeconds, leaseDurationSeconds]: number[],
  identify: (index: number) => Identity,
): Series {
  return {
    kind: 'Lease',
    count,
    everyMs: renewSeconds * SECOND,
    identify,
    build: (index, at) => ({
      spec: {
        holderIdentity: `${identify(index).name}-${tag(index)}-x7k2p_${uidOf(index)}`,
        leaseDurationSeconds,
        acquireTime: ACQUIRED,
        renewTime: microTime(at),
        leaseTransitions: 3,
      },
    }),
  };
}

/** Seconds between renewals, and the duration: the defaults of Kubernetes and of OpenShift's libraries. */
const UPSTREAM = [2, 15];
const OPENSHIFT = [26, 137];

export function leases(size: ClusterSize): Series[] {
  const half = Math.floor(size.operators / 2);
  const ofOperator = (index: number) => ({
    namespace: operatorName(index),
    name: operatorName(index),
  });
  return [
    {
      kind: 'Lease',
      count: size.nodes,
      everyMs: 10 * SECOND,
      identify: index => ({
        namespace: 'kube-node-lease',
        name: nodeName(index),
      }),
      build: (index, at) => ({
        metadata: {
          ownerReferences: [
            {
              apiVersion: 'v1',
              kind: 'Node',
              name: nodeName(index),
              uid: uidOf(index),
            },
          ],
        },
        spec: {
          holderIdentity: nodeName(index),
          leaseDurationSeconds: 40,
          renewTime: microTime(at),
        },
      }),
    },
    leaders(2, UPSTREAM, index => ({
      namespace: 'kube-system',
      name: index ? 'kube-scheduler' : 'kube-controller-manager',
    })),
    leaders(3, [10, 3600], index => ({
      namespace: 'kube-system',
      name: `apiserver-${tag(index)}`,
      labels: { 'apiserver.kubernetes.io/identity': 'kube-apiserver' },
    })),
    leaders(PLATFORM_OPERATORS, OPENSHIFT, index => ({
      namespace: platformNamespace(index),
      name: `component${index}-lock`,
    })),
    leaders(half, UPSTREAM, ofOperator),
    leaders(size.operators - half, OPENSHIFT, index =>
      ofOperator(half + index),
    ),
  ];
}
