import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockServices, startTestBackend } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { signalsServiceRef } from '@backstage/plugin-signals-node';
import { watchCluster } from '@cluster-health/engine';
import request from 'supertest';
import { clusterHealthPlugin } from '../plugin';
import { checkAnswer } from './apiDescription';
import { createSqlite } from './createSqlite';
import { eventually } from './eventually';
import { objects, verdict } from './verdicts';

jest.mock('@cluster-health/engine', () => ({
  ...jest.requireActual('@cluster-health/engine'),
  watchCluster: jest.fn(),
}));
jest.setTimeout(90_000);

export const addressOf = name => `https://api.test/${encodeURIComponent(name)}`;

const service = (ref, value) =>
  createServiceFactory({ service: ref, deps: {}, factory: () => value });

/** Answers each permission with `policy(name)`: 'ALLOW', 'DENY' or a conditional decision. */
function permissionsBy(policy) {
  const decide = async queries =>
    queries.map(({ permission }) => {
      const answer = policy(permission.name);
      return typeof answer === 'string' ? { result: answer } : answer;
    });
  return { authorize: decide, authorizeConditional: decide };
}

/**
 * The whole plugin on a real database, with the engine's watches played by the test. Import this
 * file before any of the plugin's. `clusters` are entries of `clusterHealth.clusters`, or names.
 */
export async function startPlugin({
  clusters = [],
  settings = {},
  config = {},
  entities = [],
  features = [],
  db = createSqlite(),
} = {}) {
  const watches = [];
  watchCluster.mockImplementation((connection, options, onReading) => {
    const watch = {
      connection,
      options,
      onReading,
      stopped: false,
      currentAt: () => Date.now(),
    };
    watches.push(watch);
    return {
      currentAt: () => watch.currentAt(),
      stop: () => (watch.stopped = true),
    };
  });
  const entries = clusters
    .map(each => (typeof each === 'string' ? { name: each } : each))
    .map(each => ({ url: addressOf(each.name), ...each }));
  const data = {
    app: { baseUrl: 'https://portal.test' },
    clusterHealth: { clusters: entries, ...settings },
    ...config,
  };
  const rootConfig = mockServices.rootConfig({ data });
  const signals = { publish: jest.fn(async () => {}) };
  const plugin = { db, signals, watches, policy: () => 'ALLOW' };

  const backend = await startTestBackend({
    features: [
      clusterHealthPlugin,
      service(coreServices.rootConfig, rootConfig),
      service(coreServices.database, { getClient: async () => db }),
      service(
        coreServices.permissions,
        permissionsBy(name => plugin.policy(name)),
      ),
      service(signalsServiceRef, signals),
      catalogServiceMock.factory({ entities }),
      ...features,
    ],
  });
  const call = (method, path) =>
    request(backend.server)
      [method](`/api/cluster-health${path}`)
      .expect(answer => checkAnswer(method, path, answer));
  const read = async path => (await call('get', path).expect(200)).body;

  return Object.assign(plugin, {
    call,
    read,
    port: backend.server.port(),
    stop: () => backend.stop(),
    cluster: name => read(`/clusters/${encodeURIComponent(name)}`),
    editSettings: changes =>
      rootConfig.update({
        data: { ...data, clusterHealth: { ...data.clusterHealth, ...changes } },
      }),
    /** The running watch of a cluster. */
    watchOf: name =>
      eventually(() => {
        const watch = watches.findLast(
          each => each.connection.server === addressOf(name),
        );
        expect(watch?.stopped).toBe(false);
        return watch;
      }),
    /** Has a cluster's watch report these diagnoses, and waits until that is stored. */
    async report(name, incidents = [], { version, tables, ...options } = {}) {
      const asOf = new Date(Math.random() * 1e12).toISOString();
      (await plugin.watchOf(name)).onReading({
        verdict: verdict(incidents, options),
        objects: { ...objects(version), ...tables, asOf },
        observedAt: Date.now(),
      });
      await eventually(async () => {
        const row = await db('cluster_documents')
          .where({ cluster: name, type: 'objects' })
          .first();
        expect(row?.body).toContain(asOf);
      });
    },
  });
}
