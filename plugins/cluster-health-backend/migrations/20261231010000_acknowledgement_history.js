// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.alterTable('incident_changes', table => {
    table.text('action').comment('For what a person did: who, and the comment');
  });

  for (const { incident_id, body } of await knex('acknowledgements')) {
    const changes = () => knex('incident_changes').where({ incident_id });
    const { by, comment, until } = JSON.parse(body);
    const latest = await changes()
      .where({ type: 'acknowledged' })
      .orderBy('id', 'desc')
      .first('id');
    if (!latest) continue;
    await changes()
      .where({ id: latest.id })
      .update({ action: JSON.stringify({ by, comment, until }) });
    // It was meant for an earlier outage, and lives on in the history.
    const reopened = await changes()
      .where({ type: 'reopened' })
      .where('id', '>', latest.id)
      .first('id');
    if (reopened)
      await knex('acknowledgements').where({ incident_id }).delete();
  }
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex('incident_changes').where({ type: 'withdrawn' }).delete();
  await knex.schema.alterTable('incident_changes', table => {
    table.dropColumn('action');
  });
};
