import { component } from '../../../__testUtils__/component';
import {
  ago,
  app,
  condition,
  is,
  namespace,
  object,
  podName,
  service,
  warning,
} from '../../../__testUtils__/objects';

const apiVersion = 'external-secrets.io/v1';
const TEAMS = ['team-a', 'team-b', 'team-c'];
const valid = condition('Ready', 'True', 2, 'Valid');

const store = state =>
  object(apiVersion, 'ClusterSecretStore', 'vault', {
    status: { conditions: [state] },
  });

const secret = (team, state, refreshed = 30, spec = {}) =>
  object(apiVersion, 'ExternalSecret', `${team}/db`, {
    spec: {
      secretStoreRef: { kind: 'ClusterSecretStore', name: 'vault' },
      refreshInterval: '1h0m0s',
      ...spec,
    },
    status: { conditions: [state], refreshTime: ago(refreshed) },
  });
const synced = condition('Ready', 'True', 900, 'SecretSynced');
const failing = error => team => [
  secret(
    team,
    condition(
      'Ready',
      'False',
      40,
      'SecretSyncedError',
      'could not get secret data from provider',
    ),
  ),
  warning('ExternalSecret', `${team}/db`, 'UpdateFailed', error, {
    apiVersion,
  }),
];
const unserved = failing('ClusterSecretStore "vault" is not ready');

export const scenarios = [
  {
    name: 'secrets that are synced, or are meant to be fetched only once, are quiet',
    objects: [
      store(valid),
      secret('team-a', synced),
      secret('team-b', synced, 9000, { refreshInterval: '0s' }),
      secret('team-c', synced, 9000, { refreshPolicy: 'OnChange' }),
    ],
  },
  {
    name: 'a store that cannot log in explains its users, and the pod that lacks a Secret',
    objects: [
      store(
        condition(
          'Ready',
          'False',
          45,
          'InvalidProviderConfig',
          'unable to create client',
        ),
      ),
      warning(
        'ClusterSecretStore',
        'vault',
        'InvalidProviderConfig',
        'Vault is sealed',
        { apiVersion },
      ),
      unserved('team-a'),
      app('team-a/web', [
        is.waiting(30, 'CreateContainerConfigError', 'secret "db" not found'),
      ]),
    ],
    incidents: ['warning secret-store-not-ready ClusterSecretStore vault'],
    says: ['Vault is sealed', 'ExternalSecret team-a/db'],
  },
  {
    name: 'users that have yet to notice that their store is repaired are quiet',
    objects: [store(valid), TEAMS.map(unserved)],
  },
  {
    name: 'a valid store that may read nothing is blamed',
    objects: [
      store(valid),
      TEAMS.slice(1).map(failing('cannot read secret data: permission denied')),
    ],
    incidents: ['warning secret-store-failing ClusterSecretStore vault'],
  },
  {
    name: 'one tenant that is denied a key is no fault of the store',
    objects: [store(valid), failing('permission denied')('team-a')],
    incidents: ['info external-secret-failing ExternalSecret team-a/db'],
  },
  {
    name: "keys that do not exist are each tenant's own trouble",
    objects: [
      store(valid),
      TEAMS.map(failing('key: db, err: Secret does not exist')),
    ],
    incidents: TEAMS.map(
      team => `info external-secret-failing ExternalSecret ${team}/db`,
    ),
  },
  {
    name: 'a controller that runs and refreshes nothing is blamed',
    objects: [
      component('eso/external-secrets', [is.ready()]),
      store(valid),
      TEAMS.map(team => secret(team, synced, 400)),
    ],
    incidents: [
      'warning external-secret-failing Deployment eso/external-secrets',
    ],
  },
  {
    name: 'tenants who each ask for a key that is not there',
    objects: [
      store(valid),
      TEAMS.map(team =>
        failing(
          `rpc error: code = NotFound desc = Secret [projects/1/secrets/${team}] not found or has no versions.`,
        )(team),
      ),
    ],
    incidents: TEAMS.map(
      team => `info external-secret-failing ExternalSecret ${team}/db`,
    ),
  },
  {
    name: 'a store whose server runs in the cluster, and is not ready',
    objects: [
      namespace('safe'),
      app('safe/server', [is.unready(90)]),
      service('safe/server', false),
      store(
        condition(
          'Ready',
          'False',
          60,
          'InvalidProviderConfig',
          'PUT http://server.safe.svc:8200/v1/login: sealed',
        ),
      ),
    ],
    incidents: [`warning pod-not-ready Pod safe/${podName('server')}`],
  },
];
