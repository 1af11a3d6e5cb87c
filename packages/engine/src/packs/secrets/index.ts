import { conditionOf } from '../../core/objects';
import { Pack } from '../../core/Pack';
import { plural } from '../../core/prose';
import { externalSecretFailing, secretStoreNotReady } from './checks';
import { components } from './components';
import {
  ClusterSecretStore,
  ExternalSecret,
  GROUP,
  SecretStore,
} from './kinds';
import { secretStoreFailing } from './secretStoreFailing';

export const secrets: Pack = {
  id: 'secrets',
  title: 'External Secrets',
  installedIf: [GROUP],
  kinds: [ExternalSecret, ClusterSecretStore, SecretStore],
  checks: [secretStoreNotReady, secretStoreFailing, externalSecretFailing],
  components,
  usersOf: (state, { kind, name }) =>
    kind === ClusterSecretStore.kind
      ? {
          items: state
            .known(ExternalSecret)
            .filter(
              ({ spec: { secretStoreRef: store } }) =>
                store.kind === kind && store.name === name,
            ),
          complete: state.holdsAll(ExternalSecret),
        }
      : undefined,
  // Its users go on saying that it is not ready until their next try.
  repairedAt(state, { kind, name }, error) {
    const store =
      kind === ClusterSecretStore.kind &&
      error.includes(`"${name}" is not ready`) &&
      state.peek(ClusterSecretStore, name).object;
    return store && conditionOf(store, 'Ready', 'True') ? Infinity : undefined;
  },
  printed: [
    {
      kind: ExternalSecret,
      names: ['es'],
      columns: [
        'NAME STORETYPE STORE REFRESH_INTERVAL STATUS READY LAST_SYNC',
        'NAME STORETYPE STORE REFRESH_INTERVAL STATUS READY',
        'NAME STORE REFRESH_INTERVAL STATUS READY',
      ],
      fields: {
        STORETYPE: 'spec.secretStoreRef.kind',
        STORE: 'spec.secretStoreRef.name',
      },
    },
    {
      kind: ClusterSecretStore,
      names: ['css'],
      columns: ['NAME AGE STATUS CAPABILITIES READY'],
    },
    { kind: SecretStore, names: ['ss'] },
  ],
  cardLine: {
    subject: 'secrets',
    text(state) {
      const { length } = state.known(ClusterSecretStore);
      return length ? plural(length, 'cluster store') : 'No shared fault';
    },
  },
};
