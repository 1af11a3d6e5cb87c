export const NOW = Date.parse('2026-03-01T12:00:00Z');

/** The time `seconds` before `NOW`. */
export function ago(seconds: number): string {
  return new Date(NOW - seconds * 1000).toISOString();
}

export function list(...items: object[]): object {
  return { apiVersion: 'v1', items, kind: 'List', metadata: {} };
}

export function pod(namespace: string, name: string, metadata = {}): object {
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name, namespace, ...metadata },
    status: {
      phase: 'Running',
      conditions: [{ type: 'Ready', status: 'True' }],
    },
  };
}

export function node(
  name: string,
  ready = 'True',
  heartbeatAge?: number,
): object {
  const lastHeartbeatTime =
    heartbeatAge === undefined ? undefined : ago(heartbeatAge);
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name },
    status: {
      conditions: [{ type: 'Ready', status: ready, lastHeartbeatTime }],
    },
  };
}

export function lease(namespace: string, name: string, age: number): object {
  return {
    apiVersion: 'coordination.k8s.io/v1',
    kind: 'Lease',
    metadata: { name, namespace },
    spec: {
      holderIdentity: name,
      leaseDurationSeconds: 40,
      renewTime: ago(age),
    },
  };
}

export function event(name: string, age: number, fields = {}): object {
  return {
    apiVersion: 'v1',
    kind: 'Event',
    metadata: { name, namespace: 'shop' },
    type: 'Warning',
    lastTimestamp: ago(age),
    ...fields,
  };
}

export function csv(
  namespace: string,
  name: string,
  status: object = { phase: 'Succeeded' },
): object {
  return {
    apiVersion: 'operators.coreos.com/v1alpha1',
    kind: 'ClusterServiceVersion',
    metadata: { name, namespace },
    status,
  };
}

/** It failed an hour ago. */
export function failedCsv(): object {
  return csv('olm', 'etcd.v1', {
    lastTransitionTime: ago(3600),
    phase: 'Failed',
    reason: 'InstallComponentFailed',
  });
}

export function clusterOperator(
  name: string,
  age: number,
  available = 'True',
  status = {},
): object {
  const conditions = [
    { lastTransitionTime: ago(age), status: available, type: 'Available' },
    { lastTransitionTime: ago(age), status: 'False', type: 'Degraded' },
  ];
  return {
    apiVersion: 'config.openshift.io/v1',
    kind: 'ClusterOperator',
    metadata: { name },
    status: { conditions, ...status },
  };
}

/** Three Ready nodes and their leases. */
export function healthyNodes({
  prefix = 'n',
  uid = 'uid',
  age = 0,
} = {}): object[] {
  return [0, 1, 2].flatMap(i => {
    const name = `${prefix}${i}`;
    return [
      { ...node(name, 'True', age), metadata: { name, uid: `${uid}-${i}` } },
      lease('kube-node-lease', name, age),
    ];
  });
}

export const QUIET_LOG =
  'I0301 11:58:00.000000       1 leaderelection.go:260] successfully acquired lease olm/lock\n';
export const FAULTY_LOG =
  'E0301 11:59:00.000000       1 status.go:71] etcdserver: mvcc: database space exceeded\n';
