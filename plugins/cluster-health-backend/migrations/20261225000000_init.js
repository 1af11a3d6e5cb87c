// @ts-check

// Times are milliseconds since 1970, and JSON is text: both read the same on every database.

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  /** @param {import('knex').Knex.CreateTableBuilder} table */
  const clusterOf = table =>
    table
      .text('cluster')
      .notNullable()
      .references('name')
      .inTable('clusters')
      .onDelete('CASCADE');

  await knex.schema.createTable('replicas', table => {
    table.string('id').primary();
    table
      .bigInteger('expires_at')
      .notNullable()
      .comment("By the database's clock");
    table
      .string('listing')
      .notNullable()
      .comment('Digest of the cluster names that it knows');
  });

  await knex.schema.createTable('clusters', table => {
    table.text('name').primary();
    table.text('source').notNullable().comment('What lists the cluster');
    table.text('info').notNullable();
    table.text('entity').comment('Its catalog entity and owner');
    table.bigInteger('added_at').notNullable();
    table.bigInteger('removed_at');
    table.string('replica').comment('Which replica watches it');
    table.string('claim').comment('Fencing token: only its holder may write');
    table.text('card').comment('The last verdict, in short');
    table.text('error').comment('Why it cannot be reached');
    table.bigInteger('first_observed_at');
    table.bigInteger('observed_at');
    table
      .string('span_status')
      .comment('Its status from span_from to observed_at');
    table.bigInteger('span_from');
  });

  await knex.schema.createTable('cluster_documents', table => {
    clusterOf(table);
    table.string('type').notNullable();
    table.text('body').notNullable();
    table.primary(['cluster', 'type']);
  });

  await knex.schema.createTable('status_spans', table => {
    table.bigIncrements('id');
    clusterOf(table);
    table.string('status').notNullable();
    table.bigInteger('from_at').notNullable();
    table.bigInteger('to_at').notNullable().index();
    table.index(['cluster', 'to_at']);
  });

  await knex.schema.createTable('activity', table => {
    clusterOf(table);
    table.bigInteger('at').notNullable().index();
    table.string('digest').notNullable();
    table.text('body').notNullable();
    table.primary(['cluster', 'at', 'digest']);
  });

  await knex.schema.createTable('incidents', table => {
    table.string('id').primary();
    clusterOf(table);
    table.bigInteger('since').notNullable();
    table.bigInteger('opened_at').notNullable();
    table.bigInteger('resolved_at').index();
    table.string('merged_into');
    table
      .integer('position')
      .notNullable()
      .comment('Its place in the last verdict');
    table.text('headline').notNullable();
    table.text('details').notNullable();
    table
      .text('tracking')
      .notNullable()
      .comment('What matches it to the next verdict');
    table.index(['cluster', 'resolved_at']);
  });

  await knex.schema.createTable('incident_changes', table => {
    table.bigIncrements('id');
    table
      .string('incident_id')
      .notNullable()
      .references('id')
      .inTable('incidents')
      .onDelete('CASCADE')
      .index();
    table.bigInteger('at').notNullable();
    table.string('type').notNullable();
    table.string('severity').notNullable();
    table.text('title').notNullable();
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  for (const table of [
    'incident_changes',
    'incidents',
    'activity',
    'status_spans',
    'cluster_documents',
    'clusters',
    'replicas',
  ]) {
    await knex.schema.dropTable(table);
  }
};
