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
