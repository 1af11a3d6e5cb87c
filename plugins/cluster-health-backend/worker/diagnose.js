// Runs as a child process: judges the upload on standard input, and sends the report to its parent.
const { conditionCheck, diagnoseInput } = require('@cluster-health/engine');

process.once('disconnect', () => process.exit());
process.once('message', async ({ name, options, resourceChecks }) => {
  const report = await diagnoseInput(
    { name, stream: process.stdin },
    { ...options, extraChecks: resourceChecks.map(conditionCheck) },
  );
  process.send({ report });
});
