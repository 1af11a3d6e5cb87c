// @ts-check

// Version 0.1.0 quoted what containers wrote as if it were any other message.

/** Unless the kubelet's own words follow. */
const PROBE =
  '(?:Readiness|Liveness|Startup) probe (?:failed|warning|errored)(?!: (?:Get |dial tcp |HTTP probe ))';
const OUTPUT = new RegExp(
  String.raw`^Container \S+: .*? \d+ restarts\. \S|${PROBE}:`,
);
/** To the end of the cause's own part, since a quotation may be cut or hold quotation marks. */
const QUOTATION = new RegExp(
  String.raw` Its last words: [^]*?(?= Its CPU limit | As a result: |$)|(?<=${PROBE}):[^]*?(”?)(?= As a result: |$)`,
  'g',
);

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  const ids = await knex('incidents')
    .where('details', 'like', '% restarts. %')
    .orWhere('details', 'like', '% probe %')
    .pluck('id');
  for (const id of ids) {
    const row = await knex('incidents').where({ id }).first('details');
    const details = JSON.parse(row.details);
    details.explanation = details.explanation.replace(QUOTATION, '$1');
    for (const each of details.evidence)
      if (OUTPUT.test(each.text)) each.log ??= {};
    await knex('incidents')
      .where({ id })
      .update({ details: JSON.stringify(details) });
  }
};

exports.down = async function down() {};
