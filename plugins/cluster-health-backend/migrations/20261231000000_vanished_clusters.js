// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.alterTable('clusters', table => {
    table
      .bigInteger('vanished_at')
      .comment('When its source stopped listing it');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  // Knex would copy the table on SQLite, and deleting the old one cascades.
  await knex.raw('alter table clusters drop column vanished_at');
};
