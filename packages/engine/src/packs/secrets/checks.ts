import { refOf, refsOf } from '../../core/refs';
import { podsLackingSecret } from '../../model/podsLackingSecret';
import { resourceCheck } from '../../model/resourceCheck';
import { controller } from './components';
import {
  AnyStore,
  ClusterSecretStore,
  ExternalSecret,
  SecretStore,
  storeOf,
} from './kinds';

/** What the condition says whatever went wrong, once the Event with the error has expired. */
const FIXED_TEXT = /^could not (get secret data from provider|update secret)$/i;

export const secretStoreNotReady = resourceCheck<AnyStore>({
  id: 'secret-store-not-ready',
  subject: 'secrets',
  finds:
    "Warning. A ClusterSecretStore or a SecretStore has failed its validation. Info if it is a tenant's own.",
  acceptsRows: true,
  kinds: [ClusterSecretStore, SecretStore],
  controller,
  refine: (store, { finding }) => ({
    explanation: `${finding.explanation} Its Secrets keep their last values, and no new one is made.`,
    reach: { usersOf: refOf(store) },
  }),
});

export const externalSecretFailing = resourceCheck({
  id: 'external-secret-failing',
  subject: 'secrets',
  finds: 'Warning. An ExternalSecret does not sync.',
  acceptsRows: true,
  kinds: [ExternalSecret],
  controller,
  refine(secret, { state, finding, complaint }) {
    const { metadata, spec } = secret;
    const hasSharedStore = spec.secretStoreRef.kind === ClusterSecretStore.kind;
    // A table's row has only the condition.
    const error =
      state.isRow(secret) && hasSharedStore
        ? { text: complaint.fault }
        : finding.error;
    const target = spec.target.name || metadata.name;

    return {
      // With stores of their own, tenants share nothing that this text could be about.
      error:
        !hasSharedStore && FIXED_TEXT.test(error?.text ?? '')
          ? undefined
          : error,
      dependsOn: refsOf(finding.dependsOn, storeOf(secret)),
      explains: podsLackingSecret(state, metadata.namespace, target),
      reach: [],
    };
  },
});
