import { resolve } from 'node:path';
import { createSqlite } from '../__testUtils__/createSqlite';
import { IncidentQueries } from '../database/IncidentQueries';
import { AcknowledgementStore } from './AcknowledgementStore';

it("enters the first release's acknowledgements in the history, and ends those of an earlier outage", async () => {
  const db = createSqlite();
  const directory = resolve(__dirname, '../../migrations');
  for (let released = 0; released < 3; released++)
    await db.migrate.up({ directory });
  await db('clusters').insert({
    name: 'a',
    source: '',
    info: '{}',
    added_at: 0,
  });
  const histories = {
    held: ['opened', 'resolved', 'reopened', 'acknowledged'],
    outlived: ['opened', 'acknowledged', 'resolved', 'reopened'],
  };
  for (const [id, types] of Object.entries(histories)) {
    await db('incidents').insert({
      id,
      cluster: 'a',
      since: 0,
      opened_at: 0,
      position: 0,
      headline: '{}',
      details: '{}',
      tracking: '{}',
    });
    await db('incident_changes').insert(
      types.map(type => ({
        incident_id: id,
        at: 0,
        type,
        severity: 'critical',
        title: id,
      })),
    );
    await db('acknowledgements').insert({
      incident_id: id,
      body: JSON.stringify({ by: 'user:default/ann', comment: id }),
    });
  }

  await db.migrate.latest({ directory });
  const ids = Object.keys(histories);
  expect([...(await new AcknowledgementStore(db).of(ids)).keys()]).toEqual([
    'held',
  ]);
  for (const id of ids) {
    expect(await new IncidentQueries(db).changes(id)).toContainEqual(
      expect.objectContaining({
        type: 'acknowledged',
        by: 'user:default/ann',
        comment: id,
      }),
    );
  }
});
