import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { apiTypes } from '../apiTypes';
import { chartVersion } from '../chartVersion';
import { packFiles } from '../packFiles';

// Compares the generated files with what they are made from; `--write` renews them.

async function main(): Promise<void> {
  for (const [filepath, text] of [
    await apiTypes(),
    chartVersion(),
    ...packFiles(),
  ]) {
    const options = { ...(await resolveConfig(filepath)), filepath };
    const formatted = await format(text, options);
    if (process.argv.includes('--write')) writeFileSync(filepath, formatted);
    else if (formatted !== readFileSync(filepath, 'utf8')) {
      console.error(`${filepath} is out of date. Run ./dev generate.`);
      process.exitCode = 1;
    }
  }
}

main();
