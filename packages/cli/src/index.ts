import { diagnoseInput, toText } from '@cluster-health/engine';
import { parseArgs } from 'node:util';

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { now: { type: 'string' }, json: { type: 'boolean' } },
  });
  const now = values.now ? Date.parse(values.now) : undefined;
  const clusters = [];
  for (const path of positionals.slice(1))
    clusters.push(await diagnoseInput({ path }, { now }));
  process.stdout.write(
    values.json
      ? `${JSON.stringify({ clusters }, null, 2)}\n`
      : clusters.map(each => toText(each)).join('\n'),
  );
}
main();
