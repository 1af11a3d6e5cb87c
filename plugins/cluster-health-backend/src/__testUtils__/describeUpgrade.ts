/* eslint-disable jest/no-export -- two packages run this suite */
import { startPlugin } from './startPlugin';
import { createBackendModule } from '@backstage/backend-plugin-api';
import { clusterHealthExtensionPoint } from '@cluster-health/backstage-plugin-cluster-health-node';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { eventually } from './eventually';
import { diagnosis } from './verdicts';

// Every row that version 0.1.0 (commit 60cb05b) wrote in a short run, and what its API answered then.
const { writtenAt, clusters, settings, tables, answers } = JSON.parse(
  readFileSync(resolve(__dirname, 'releasedDatabase.json'), 'utf8'),
);
const directory = resolve(__dirname, '../../migrations');
const RELEASED_MIGRATIONS = [
  '20261225000000_init.js',
  '20261225010000_silences.js',
  '20261225020000_notifications.js',
];

async function restore(db) {
  for (const name of RELEASED_MIGRATIONS)
    await db.migrate.up({ directory, name });
  for (const [table, rows] of Object.entries(tables)) {
    // The database numbers these itself, so that its sequence goes on from there.
    for (const { id, ...row } of rows)
      await db(table).insert(typeof id === 'string' ? { id, ...row } : row);
  }
}

/** PostgreSQL's driver gives a bigint as text. */
const asText = row =>
  Object.fromEntries(
    Object.entries(row).map(([column, value]) => [column, String(value)]),
  );

function notifierModule(messages) {
  return createBackendModule({
    pluginId: 'cluster-health',
    moduleId: 'chat',
    register: env =>
      env.registerInit({
        deps: { clusterHealth: clusterHealthExtensionPoint },
        init: async ({ clusterHealth }) =>
          clusterHealth.addNotifier({
            id: 'chat',
            send: async message => messages.push(message),
          }),
      }),
  });
}

/** Opens a database of the released version. Import this file before any of the plugin's. */
export function describeUpgrade(databaseName, createDatabase) {
  describe(`a ${databaseName} database of version 0.1.0`, () => {
    const messages = [];
    const migrated = {};
    let db;
    let plugin;

    beforeAll(async () => {
      const realNow = Date.now;
      const offset = Date.parse(writtenAt) - realNow();
      jest.spyOn(Date, 'now').mockImplementation(() => realNow() + offset);
      db = await createDatabase();
      await restore(db);
      await db.migrate.latest({ directory });
      for (const table of Object.keys(tables))
        migrated[table] = await db(table);
      // The old replica has stopped, and its leases have run out.
      await db('replicas').update({ expires_at: 0 });
      await db('notification_channels').update({ held_until: 0 });
      plugin = await startPlugin({
        db,
        clusters,
        settings: { ...settings, staleAfterSeconds: 3600 },
        features: [notifierModule(messages)],
      });
    });
    afterAll(async () => {
      await plugin.stop();
      await db.destroy();
      jest.restoreAllMocks();
    });

    it.each(Object.keys(tables))('keeps the rows of %s', table => {
      expect(migrated[table]).toHaveLength(tables[table].length);
      for (const row of tables[table])
        expect(migrated[table].map(asText)).toContainEqual(
          expect.objectContaining(asText(row)),
        );
    });

    it.each(Object.keys(answers))('answers %s as it did', async path => {
      expect(await plugin.read(path)).toMatchObject(answers[path]);
    });

    it('has its past in the history, the object search and the timeline', async () => {
      expect((await plugin.read('/incidents')).total).toBe(
        tables.incidents.length,
      );
      const { incidents } = await plugin.read(
        '/incidents?search=scheduler&cluster=edge',
      );
      expect(await plugin.read(`/incidents/${incidents[0].id}`)).toMatchObject({
        notes: [{ comment: 'Looking again' }],
        earlier: [
          {
            incident: { id: incidents[1].id },
            notes: [{ comment: 'Restarted the scheduler' }],
          },
        ],
      });
      const { phases } = await plugin.read('/clusters/edge/timeline');
      expect(phases.map(each => each.severity)).toEqual([
        'critical',
        'critical',
        'warning',
      ]);
      expect(
        (await plugin.read('/clusters/dark/timeline')).outages,
      ).toMatchObject([{ error: 'No answer' }]);
      expect(
        (await plugin.read('/clusters/prod/objects?search=worker-2')).leases,
      ).toMatchObject({ total: 1, outOf: 5 });
    });

    it('goes on with its open incidents, and pages for none of them again', async () => {
      const [{ id }] = (await plugin.cluster('edge')).incidents;
      await plugin.report('edge', [diagnosis()]);
      expect((await plugin.cluster('edge')).incidents).toMatchObject([{ id }]);
      await plugin.report('edge');
      await eventually(() =>
        expect(messages).toMatchObject([{ id, state: 'resolved' }]),
      );
    });
  });
}
