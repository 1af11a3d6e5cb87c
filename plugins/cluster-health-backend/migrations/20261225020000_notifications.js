// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('notification_channels', table => {
    table.string('id').primary();
    table.string('holder').notNullable().comment('Who may send through it');
    table
      .bigInteger('held_until')
      .notNullable()
      .comment("By the database's clock");
    table
      .bigInteger('planned_at')
      .notNullable()
      .comment('What ended before this is in its threads');
  });

  await knex.schema.createTable('notification_threads', table => {
    table
      .string('channel')
      .notNullable()
      .references('id')
      .inTable('notification_channels')
      .onDelete('CASCADE');
    table.string('id').notNullable();
    table.text('body').notNullable();
    table.primary(['channel', 'id']);
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('notification_threads');
  await knex.schema.dropTable('notification_channels');
};
