import { AdminClient, KubeObject } from '../AdminClient';
import { leaseObject } from '../leases';
import { waitFor } from '../waitFor';

const namespace = 'kube-system';
const name = 'kube-scheduler';
const POD: KubeObject = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { namespace, name: `${name}-0` },
};

function hasExpired({ spec }: KubeObject): boolean {
  const { renewTime, leaseDurationSeconds } = spec as {
    renewTime: string;
    leaseDurationSeconds: number;
  };
  return Date.parse(renewTime) + leaseDurationSeconds * 1000 < Date.now();
}

/**
 * Deploys a scheduler as a StatefulSet, and returns one round of the kubelet's
 * and the process's parts. A new pod becomes ready and takes the lease. A
 * leader whose lease has run out is wedged: it stays ready, and renews no more.
 */
export async function deployScheduler(
  admin: AdminClient,
): Promise<() => Promise<void>> {
  const labels = { component: name };
  const containers = [{ name, image: `example.com/${name}` }];
  await admin.apply({
    apiVersion: 'apps/v1',
    kind: 'StatefulSet',
    metadata: { namespace, name },
    spec: {
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers } },
    },
  });

  let runningPod: unknown;
  async function sync(): Promise<void> {
    const { uid } = (await admin.get(POD)).metadata;
    const renewed = leaseObject({ namespace, name });
    if (uid !== runningPod) {
      const conditions = [{ type: 'Ready', status: 'True' }];
      await admin.patch(
        POD,
        { status: { phase: 'Running', conditions } },
        'status',
      );
      await admin.apply(renewed);
      runningPod = uid;
      return;
    }
    const lease = await admin.get(renewed);
    if (hasExpired(lease)) return;
    await admin.patch(lease, {
      metadata: { resourceVersion: lease.metadata.resourceVersion },
      spec: renewed.spec,
    });
  }
  await waitFor(sync);
  return sync;
}
