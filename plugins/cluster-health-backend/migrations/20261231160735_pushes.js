// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('pushes', table => {
    table
      .text('cluster')
      .primary()
      .references('name')
      .inTable('clusters')
      .onDelete('CASCADE');
    table
      .string('ticket')
      .notNullable()
      .comment('What the next push must hold');
    table.bigInteger('received_at');
    table.bigInteger('observed_at');
    table.string('reading_id');
    table.text('reading');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('pushes');
};
