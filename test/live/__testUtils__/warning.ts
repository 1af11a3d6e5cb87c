/** A Warning event about a pod. */
export function warning(namespace: string, name: string, fields: object = {}) {
  const now = new Date().toISOString();
  return {
    apiVersion: 'v1',
    kind: 'Event',
    metadata: { namespace, name },
    type: 'Warning',
    reason: 'Unhealthy',
    message: 'Readiness probe failed',
    involvedObject: { kind: 'Pod', namespace, name },
    count: 1,
    firstTimestamp: now,
    lastTimestamp: now,
    ...fields,
  };
}
