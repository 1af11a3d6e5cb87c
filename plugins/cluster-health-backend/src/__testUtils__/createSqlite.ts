import knex from 'knex';

const opened = [];

// An open pool's timer would keep the test process alive.
afterAll(() => Promise.all(opened.map(db => db.destroy())));

export function createSqlite() {
  const db = knex({
    client: 'better-sqlite3',
    connection: ':memory:',
    useNullAsDefault: true,
  });
  opened.push(db);
  return db;
}
