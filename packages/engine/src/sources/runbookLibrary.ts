import type { Runbook } from '@cluster-health/backstage-plugin-cluster-health-common';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

let files: Map<string, string> | undefined;
let library: Map<string, Runbook> | undefined;

/** By id. The package is published with its packs' runbooks where they lie in the source. */
function runbookFiles(): Map<string, string> {
  const packs = join(
    dirname(require.resolve('@cluster-health/engine/package.json')),
    'src/packs',
  );
  files ??= new Map(
    readdirSync(packs, { recursive: true, encoding: 'utf8' })
      .filter(file => basename(dirname(file)) === 'runbooks')
      .map((file): [string, string] => [
        basename(file, '.md'),
        join(packs, file),
      ])
      .sort(),
  );
  return files;
}

function load(): Map<string, Runbook> {
  library ??= new Map(
    [...runbookFiles()].map(([id, file]) => {
      const markdown = readFileSync(file, 'utf8');
      return [id, { id, title: /^# (.+)/.exec(markdown)?.[1] ?? id, markdown }];
    }),
  );
  return library;
}

export function builtInRunbooks(): Runbook[] {
  return [...load().values()];
}

/** @public */
export function findRunbook(id: string): Runbook | undefined {
  return load().get(id);
}

export function runbookFile(id: string): string {
  return runbookFiles().get(id) ?? id;
}
