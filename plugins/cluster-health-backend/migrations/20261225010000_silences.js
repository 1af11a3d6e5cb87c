// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('silences', table => {
    table.string('id').primary();
    table
      .text('cluster')
      .references('name')
      .inTable('clusters')
      .onDelete('CASCADE')
      .comment('The one cluster that it can cover; null for all');
    table.bigInteger('from_at').notNullable();
    table.bigInteger('until_at').notNullable().index();
    table.text('body').notNullable();
  });

  await knex.schema.createTable('acknowledgements', table => {
    table
      .string('incident_id')
      .primary()
      .references('id')
      .inTable('incidents')
      .onDelete('CASCADE');
    table.text('body').notNullable();
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('acknowledgements');
  await knex.schema.dropTable('silences');
};
