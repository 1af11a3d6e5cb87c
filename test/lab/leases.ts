import { KubeObject } from './AdminClient';
import { Lab } from './Lab';

export interface LeaseSpec {
  namespace: string;
  name: string;
  holder?: string;
  durationSeconds?: number;
}

export function leaseObject(
  { namespace, name, holder = `${name}-0`, durationSeconds = 60 }: LeaseSpec,
  renewedAt = Date.now(),
): KubeObject {
  return {
    apiVersion: 'coordination.k8s.io/v1',
    kind: 'Lease',
    metadata: { namespace, name },
    spec: {
      holderIdentity: holder,
      leaseDurationSeconds: durationSeconds,
      // A MicroTime must have six digits.
      renewTime: new Date(renewedAt).toISOString().replace('Z', '000Z'),
    },
  };
}

/** Holds a lease as a live controller does, until the returned function is called or the lab stops. */
export async function keepRenewing(
  lab: Lab,
  lease: LeaseSpec,
  everyMs = 2000,
): Promise<() => Promise<void>> {
  const renew = () => lab.admin.apply(leaseObject(lease));
  let renewal = renew();
  await renewal;
  const timer = setInterval(() => {
    // A renewal fails while a test has the API server stopped.
    renewal = renew().catch(() => {});
  }, everyMs);
  const stop = async () => {
    clearInterval(timer);
    await renewal;
  };
  lab.onStop(stop);
  return stop;
}
