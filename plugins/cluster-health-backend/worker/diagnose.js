// Runs as a child process: judges the upload on standard input, and sends the report to its parent.
const { diagnoseInput } = require('@cluster-health/engine');

process.once('disconnect', () => process.exit());
process.once('message', async ({ name, options }) => {
  const report = await diagnoseInput({ name, stream: process.stdin }, options);
  process.send({ report });
});
