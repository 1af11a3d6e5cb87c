/* eslint-disable jest/no-export -- two packages run this suite */
import { mockServices } from '@backstage/backend-test-utils';
import { resolve } from 'node:path';
import { LiveSettings } from '../config/LiveSettings';
import { ClusterQueries } from '../database/ClusterQueries';
import { connect } from '../database/connect';
import { deleteHistory } from '../database/deleteHistory';
import { IncidentQueries } from '../database/IncidentQueries';
import { InventoryStore } from '../database/InventoryStore';
import {
  CHANGE_LIMIT,
  PlatformChangeStore,
} from '../database/PlatformChangeStore';
import { ReplicaStore } from '../database/ReplicaStore';
import { VerdictStore } from '../database/VerdictStore';
import { diagnosis, verdict } from './verdicts';

const START = Date.parse('2026-03-01T12:00:00Z');
const at = seconds => START + seconds * 1000;
const NAME = 'arn:aws:eks/prod';

/** The store's tests, for any database. `createDatabase` gives an empty one. */
export function describeStore(databaseName, createDatabase) {
  describe(`the store on ${databaseName}`, () => {
    let db;
    let store;
    let inventory;
    let replicas;
    let claim;
    let clusters;
    let incidents;

    const record = (seconds, found, options) =>
      store.record(
        claim,
        { observedAt: at(seconds), verdict: verdict(found, options) },
        at(seconds),
      );
    const open = () => incidents.openInDetail(NAME);
    const changesOf = async id =>
      (await incidents.changes(id)).map(each => each.type);

    beforeEach(async () => {
      db = await connect({ getClient: createDatabase });
      const settings = LiveSettings.fromConfig(mockServices.rootConfig(), {
        checkIds: [],
      });
      store = new VerdictStore(db, settings);
      inventory = new InventoryStore(db);
      replicas = new ReplicaStore(db);
      clusters = new ClusterQueries(db);
      incidents = new IncidentQueries(db);
      await inventory.put([{ name: NAME, source: 'test', info: {} }], START);
      await replicas.renew('listing');
      await replicas.claim([NAME]);
      [claim] = (await replicas.assignments()).held;
    }, 60_000);
    afterEach(() => db.destroy());

    it('migrates down to nothing and up again, with data in it', async () => {
      const directory = resolve(__dirname, '../../migrations');
      await record(0, [diagnosis()]);
      await db.migrate.rollback({ directory }, true);
      const tables = await (db.client.dialect === 'postgresql'
        ? db('pg_tables').where({ schemaname: 'public' }).pluck('tablename')
        : db('sqlite_master').where({ type: 'table' }).pluck('name'));
      expect(tables.filter(name => !/^(knex|sqlite)_/.test(name))).toEqual([]);
      await db.migrate.latest({ directory });
      expect(await clusters.list()).toEqual([]);
    });

    it('keeps the id and the earliest start through a better guess at the cause', async () => {
      await record(0, [diagnosis('lease')]);
      const [first] = await open();
      const later = {
        since: '2026-03-01T11:00:00.000Z',
        fingerprints: ['node', 'lease'],
      };
      await record(10, [diagnosis('node', later)]);
      expect(await open()).toMatchObject([
        { id: first.id, since: first.since, title: 'Nobody leads node' },
      ]);
      expect(await changesOf(first.id)).toEqual(['opened', 'changed']);
    });

    it('resolves at once, reopens a fault that returns soon, and opens anew later', async () => {
      await record(0, [diagnosis()]);
      const [{ id }] = await open();
      await record(10, []);
      expect(await open()).toEqual([]);
      await record(20, [diagnosis()]);
      expect(await open()).toMatchObject([{ id }]);
      await record(30, []);
      await record(1000, [
        diagnosis('scheduler', { evidence: [{ text: 'new' }] }),
      ]);
      expect((await open())[0].id).not.toBe(id);
      expect(await changesOf(id)).toEqual([
        'opened',
        'resolved',
        'reopened',
        'resolved',
      ]);
      expect(await incidents.find(id)).toMatchObject({
        resolvedAt: at(30),
        details: { evidence: diagnosis().evidence },
      });
    });

    it('does not reopen for another cause with the same victim', async () => {
      await record(0, [diagnosis('a', { fingerprints: ['a', 'victim'] })]);
      const [{ id }] = await open();
      await record(10, []);
      await record(20, [diagnosis('b', { fingerprints: ['b', 'victim'] })]);
      expect((await open())[0].id).not.toBe(id);
    });

    it('merges into the oldest incident, and on a split the cause keeps the id', async () => {
      await record(0, [diagnosis('a')]);
      const [a] = await open();
      await record(10, [diagnosis('b'), diagnosis('a')]);
      const b = (await open()).find(each => each.id !== a.id);
      await record(20, [
        diagnosis('node', { fingerprints: ['node', 'b', 'a'] }),
      ]);
      expect(await open()).toMatchObject([{ id: a.id }]);
      expect(await incidents.find(b.id)).toMatchObject({
        resolvedAt: at(20),
        mergedInto: a.id,
      });

      await record(30, [diagnosis('b'), diagnosis('node')]);
      const ids = Object.fromEntries(
        (await open()).map(each => [each.cause.name, each.id]),
      );
      expect(ids).toEqual({ node: a.id, b: b.id });
      expect((await incidents.find(b.id)).mergedInto).toBeUndefined();
    });

    it('keeps an incident open while the cluster cannot be read', async () => {
      await record(0, [diagnosis()]);
      await store.record(claim, { error: 'No answer' }, at(10));
      expect(await open()).toHaveLength(1);
      expect((await clusters.find(NAME)).card.status).toBe('critical');
      await record(40, []);
      expect(await open()).toEqual([]);
    });

    it('does not write an incident that is as it was', async () => {
      await record(0, [diagnosis()]);
      const statements = [];
      db.on('query', ({ sql }) => statements.push(sql));
      await record(10, [diagnosis()]);
      const writes = statements.filter(sql =>
        /^(insert|update|delete)/.test(sql),
      );
      expect(writes).toEqual([expect.stringMatching(/^update .clusters/)]);
    });

    it('stores an incident, its history and the card together or not at all', async () => {
      await db.schema.dropTable('incident_changes');
      await expect(record(0, [diagnosis()])).rejects.toThrow(
        'incident_changes',
      );
      expect(await open()).toEqual([]);
      expect((await clusters.find(NAME)).card).toBeUndefined();
    });

    it('lets a replica that lost a cluster write nothing', async () => {
      await record(0, []);
      const successor = new ReplicaStore(db);
      await successor.claim([NAME]);
      expect((await successor.assignments()).held).toEqual([]);

      await db('replicas').update({ expires_at: 0 });
      expect(await successor.renew('listing')).toEqual(['listing']);
      await successor.claim([NAME]);
      await replicas.release([NAME]);
      expect((await successor.assignments()).held).toHaveLength(1);
      expect(await record(10, [diagnosis()])).toBe(false);
      await store.heartbeat([{ claim, observedAt: at(20) }]);
      expect(await open()).toEqual([]);
      expect((await clusters.find(NAME)).observedAt).toBe(at(0));
    });

    it('records each status, and leaves out the time in which nothing was heard', async () => {
      await record(0, []);
      await store.heartbeat([{ claim, observedAt: at(50) }]);
      await record(60, [diagnosis()]);
      await store.heartbeat([{ claim, observedAt: at(70) }]);
      await record(500, [diagnosis()]);
      expect((await clusters.spans(0)).get(NAME)).toMatchObject([
        { status: 'healthy', from: at(0), to: at(60) },
        { status: 'critical', from: at(60), to: at(70) },
      ]);
      expect((await clusters.find(NAME)).openSpan).toEqual({
        status: 'critical',
        from: at(500),
        to: at(500),
      });
    });

    it('dates a change of status by when it was found, not by the oldest proof', async () => {
      await record(0, []);
      const update = { observedAt: at(10), verdict: verdict([diagnosis()]) };
      await store.record(claim, update, at(60));
      expect((await clusters.spans(0)).get(NAME)).toMatchObject([
        { status: 'healthy', from: at(0), to: at(60) },
      ]);
      expect(await clusters.find(NAME)).toMatchObject({
        observedAt: at(10),
        openSpan: { from: at(60), to: at(60) },
      });
    });

    it('stores any text, and each activity once', async () => {
      const text = "nul \u0000, half a pair \ud83d, quote ' and ? :name";
      const activity = { at: new Date(at(0)).toISOString(), text };
      const found = verdict([
        diagnosis('a', { title: text, explanation: text }),
      ]);
      await store.record(
        claim,
        { observedAt: at(0), verdict: found, newActivity: [activity] },
        at(0),
      );
      await store.record(
        claim,
        { error: text, newActivity: [activity] },
        at(1),
      );
      expect(await clusters.activity(NAME, at(-1), at(1))).toEqual([activity]);
      expect(await open()).toMatchObject([{ title: text }]);
    });

    it('searches incidents by text in which no character is special', async () => {
      const titles = [
        "100% of Ünï's pods",
        'a_b',
        'axb',
        'back\\slash! ?',
        '100 pods',
      ];
      await record(
        0,
        titles.map(title => diagnosis(title, { title })),
      );
      const found = async word =>
        (
          await incidents.search({
            clusters: [NAME],
            words: [{ word, clusters: [] }],
            from: 0,
            to: at(1),
            offset: 0,
            limit: 9,
          })
        ).incidents.map(each => each.title);
      for (const [word, index] of [
        ['%', 0],
        ["Ünï'S", 0],
        ['üNÏ', 0],
        ['_', 1],
        ['AXB', 2],
        ['\\', 3],
        ['!', 3],
        ['?', 3],
      ])
        expect(await found(word)).toEqual([titles[index]]);
      expect(await found('severity')).toEqual([]);
    });

    it('finds the earlier incidents with the same cause', async () => {
      await record(0, [
        diagnosis('a'),
        diagnosis('ab'),
        diagnosis('b', { fingerprints: ['b', 'a'] }),
      ]);
      const first = (await open()).find(each => each.cause.name === 'a');
      await record(10, []);
      await record(1000, [diagnosis('a')]);
      expect(await incidents.earlier((await open())[0])).toMatchObject([
        { id: first.id },
      ]);
      expect(await incidents.earlier(first)).toEqual([]);
    });

    it('deletes old history, but no open incident', async () => {
      await record(0, [diagnosis('old'), diagnosis('lasting')]);
      await record(10, [diagnosis('lasting')]);
      await deleteHistory(db, at(5));
      expect(await incidents.during(NAME, 0, at(20))).toHaveLength(2);
      await deleteHistory(db, at(20));
      expect(await incidents.during(NAME, 0, at(20))).toMatchObject([
        { cause: { name: 'lasting' } },
      ]);
      expect(await db('incident_changes')).toHaveLength(1);
    });

    it('keeps the newest changes of a kind, each once', async () => {
      const changes = Array.from({ length: CHANGE_LIMIT + 1 }, (_, index) => ({
        at: at(index),
        object: { kind: 'Node', name: `node-${index}` },
        text: 'joined the cluster',
      }));
      await store.record(claim, { changes }, at(0));
      await store.record(claim, { changes: changes.slice(-1) }, at(0));
      expect(
        await new PlatformChangeStore(db).during(NAME, 0, at(CHANGE_LIMIT)),
      ).toEqual(changes.slice(1));
    }, 60_000);

    it('ends the incidents of a removed cluster, and forgets it with its history', async () => {
      await record(0, [diagnosis()]);
      const [{ id }] = await open();
      await inventory.remove(() => true, at(10));
      expect(await clusters.list()).toEqual([]);
      expect(await changesOf(id)).toEqual(['opened', 'resolved']);
      expect(await record(20, [diagnosis()])).toBe(false);
      await deleteHistory(db, at(30));
      expect(await clusters.find(NAME)).toBeUndefined();
      expect(await db('incident_changes')).toEqual([]);
    });
  });
}
