import knex from 'knex';

export function createSqlite() {
  return knex({
    client: 'better-sqlite3',
    connection: ':memory:',
    useNullAsDefault: true,
  });
}
