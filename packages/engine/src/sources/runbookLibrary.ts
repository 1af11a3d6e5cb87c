import type { Runbook } from '@cluster-health/backstage-plugin-cluster-health-common';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

import { builtInId } from '../packs/builtInChecks';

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

/**
 * The built-in runbooks, with their placeholders unfilled, beside added ones whose ids are `taken`.
 *
 * @public
 */
export function listRunbooks(taken: readonly string[] = []): Runbook[] {
  return [...load().values()].map(each => ({
    ...each,
    id: builtInId(each.id, taken),
  }));
}

/** @public */
export function findRunbook(id: string): Runbook | undefined {
  return load().get(id);
}

export function runbookFile(id: string): string {
  return runbookFiles().get(id) ?? id;
}
