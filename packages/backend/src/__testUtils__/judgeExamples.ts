import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { mockServices, startTestBackend } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import clusterHealthPlugin from '@cluster-health/backstage-plugin-cluster-health-backend';
import { setTimeout as sleep } from 'node:timers/promises';
import { exampleFleetModule } from '../exampleFleetModule';

jest.setTimeout(120_000);

// Backstage leaves a SQLite pool open, whose timer would keep the test process alive.
const databases = [];
afterAll(() => Promise.all(databases.map(db => db.destroy())));
const noteDatabase = createBackendModule({
  pluginId: 'cluster-health',
  moduleId: 'note-database',
  register: env =>
    env.registerInit({
      deps: { database: coreServices.database },
      init: async ({ database }) => databases.push(await database.getClient()),
    }),
});

/** Starts the plugin on the example fleet, and waits until every cluster is judged. */
export async function judgeExamples(...features) {
  const { server } = await startTestBackend({
    features: [
      clusterHealthPlugin,
      exampleFleetModule,
      noteDatabase,
      catalogServiceMock.factory(),
      mockServices.permissions.factory(),
      ...features,
    ],
  });
  const read = async path =>
    (
      await fetch(`http://localhost:${server.port()}/api/cluster-health${path}`)
    ).json();
  let clusters = [];
  while (!clusters.length || clusters.some(each => each.stale)) {
    await sleep(50);
    ({ clusters } = await read('/clusters'));
  }
  return { clusters, read };
}
