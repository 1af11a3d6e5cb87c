import { AdminClient, KubeObject } from '../AdminClient';

interface Csv extends KubeObject {
  spec: {
    install?: { spec: { deployments: { name: string; spec: unknown }[] } };
  };
  status: { phase: string; reason: string; conditions: unknown[] };
}

interface Deployment extends KubeObject {
  status: { conditions?: { type: string; status: string }[] };
}

/** Throws if the API server refuses one of the CSV's Deployments. Tells whether all are available. */
async function install(admin: AdminClient, csv: Csv): Promise<boolean> {
  let available = true;
  for (const { name, spec } of csv.spec.install?.spec.deployments ?? []) {
    const wanted = {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { namespace: csv.metadata.namespace, name },
      spec,
    };
    await admin.apply(wanted);
    const { status } = (await admin.get(wanted)) as Deployment;
    available &&= (status.conditions ?? []).some(
      each => each.type === 'Available' && each.status === 'True',
    );
  }
  return available;
}

/**
 * OLM's part: it applies the Deployments of a CSV that has not succeeded, and
 * the CSV succeeds once they are available. While the API server refuses one,
 * the CSV keeps the history that it has.
 */
export async function syncCsvs(admin: AdminClient): Promise<void> {
  const { items } = await admin.request<{ items: Csv[] }>(
    'GET',
    '/apis/operators.coreos.com/v1alpha1/clusterserviceversions',
  );
  for (const csv of items) {
    const { phase, reason, conditions } = csv.status;
    if (
      !csv.spec.install ||
      phase === 'Succeeded' ||
      reason === 'InstallComponentFailedNoRetry' ||
      !(await install(admin, csv).catch(() => false))
    )
      continue;
    const now = new Date().toISOString().replace(/\.\d+/, '');
    const entry = {
      phase: 'Succeeded',
      reason: 'InstallSucceeded',
      message: 'install strategy completed with no errors',
      lastTransitionTime: now,
      lastUpdateTime: now,
    };
    await admin.patch(csv, {
      metadata: { resourceVersion: csv.metadata.resourceVersion },
      status: { ...entry, conditions: [...conditions, entry] },
    });
  }
}
