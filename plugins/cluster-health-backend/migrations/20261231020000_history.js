// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('outages', table => {
    table.bigIncrements('id');
    table
      .text('cluster')
      .notNullable()
      .references('name')
      .inTable('clusters')
      .onDelete('CASCADE');
    table.bigInteger('from_at').notNullable();
    table.bigInteger('to_at').comment('Null while it lasts');
    table.text('error').notNullable().comment('As it was at the start');
    table.index(['cluster', 'to_at']);
  });
  await knex.schema.alterTable('incidents', table => {
    table.index('since');
  });

  for (const row of await knex('clusters').whereNotNull('error')) {
    await knex('outages').insert({
      cluster: row.name,
      from_at: row.observed_at ?? row.added_at,
      error: row.error,
    });
  }
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex('incident_changes').where({ type: 'noted' }).delete();
  await knex.schema.alterTable('incidents', table => {
    table.dropIndex('since');
  });
  await knex.schema.dropTable('outages');
};
