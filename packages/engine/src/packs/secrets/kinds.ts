import { Complaint } from '../../core/Complaint';
import { ObjectOf } from '../../core/Kind';
import { ObjectRef, ref } from '../../core/refs';
import { fields, text } from '../../core/shape';
import { formatMoment, MINUTE, timeOf } from '../../core/time';
import { conventionalComplaints, neverTakenUp } from '../../model/conventions';
import { defineResource } from '../../model/defineResource';
import { goDuration } from '../../model/goDuration';

export const GROUP = 'external-secrets.io';

const served = {
  apiVersion: `${GROUP}/v1`,
  versions: ['v1beta1'],
  read: 'poll',
  subject: 'secrets',
} as const;

/** There are few, so all are kept. A store has no status where its own controller is switched off. */
export const ClusterSecretStore = defineResource(
  { ...served, kind: 'ClusterSecretStore', namespaced: false },
  { unwell: undefined },
);
export const SecretStore = defineResource({ ...served, kind: 'SecretStore' });
export type AnyStore = ObjectOf<typeof ClusterSecretStore | typeof SecretStore>;

/** A controller that has stopped leaves Ready as it was. */
function notRefreshed(
  { refreshPolicy = 'Periodic', refreshInterval = '' },
  refreshTime: string | undefined,
  now: number,
): Complaint[] {
  const interval = goDuration(refreshInterval);
  const last = timeOf(refreshTime);
  if (refreshPolicy !== 'Periodic' || !interval || !last) return [];
  const since = last + 2 * interval;
  if (now < since + 5 * MINUTE) return [];
  const fault = `has not been refreshed since ${formatMoment(last)}`;
  return [{ stage: 'unready', fault, since, unattended: true }];
}

export const ExternalSecret = defineResource(
  {
    ...served,
    kind: 'ExternalSecret',
    spec: {
      secretStoreRef: fields({ kind: text, name: text }),
      target: fields({ name: text }),
      refreshInterval: text,
      refreshPolicy: text,
    },
    status: { refreshTime: text },
  },
  {
    complaints: (secret, now) => [
      ...conventionalComplaints(secret),
      ...neverTakenUp(secret),
      ...notRefreshed(secret.spec, secret.status.refreshTime, now),
    ],
  },
);

export function storeOf({
  metadata,
  spec: { secretStoreRef: store },
}: ObjectOf<typeof ExternalSecret>): ObjectRef | undefined {
  const kind =
    store.kind === ClusterSecretStore.kind ? ClusterSecretStore : SecretStore;
  return store.name ? ref(kind, store.name, metadata.namespace) : undefined;
}
