// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('platform_changes', table => {
    table
      .text('cluster')
      .notNullable()
      .references('name')
      .inTable('clusters')
      .onDelete('CASCADE');
    table.text('kind').notNullable().comment('Each has a limit of its own');
    table.bigInteger('at').notNullable().index();
    table.string('digest').notNullable();
    table.text('body').notNullable();
    table.primary(['cluster', 'kind', 'at', 'digest']);
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('platform_changes');
};
