import type { Runbook } from '@cluster-health/backstage-plugin-cluster-health-common';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

let library: Map<string, { file: string; runbook: Runbook }> | undefined;

/** By id. The package is published with its packs' runbooks where they lie in the source. */
function load(): NonNullable<typeof library> {
  if (library) return library;
  const root = dirname(require.resolve('@cluster-health/engine/package.json'));
  const packs = join(root, 'src/packs');
  const entries = readdirSync(packs, { recursive: true, encoding: 'utf8' })
    .filter(path => basename(dirname(path)) === 'runbooks')
    .map(path => {
      const id = basename(path, '.md');
      const file = join(packs, path);
      const markdown = readFileSync(file, 'utf8');
      const title = /^# (.+)/.exec(markdown)?.[1] ?? id;
      return [id, { file, runbook: { id, title, markdown } }] as const;
    });
  library = new Map(entries.sort());
  return library;
}

export function builtInRunbooks(): Runbook[] {
  return [...load().values()].map(each => each.runbook);
}

/** @public */
export function findRunbook(id: string): Runbook | undefined {
  return load().get(id)?.runbook;
}

/** An added check's runbook is no file, so the one for any custom resource stands in for it. */
export function runbookFile(id: string): string {
  return (load().get(id) ?? load().get('resource-unwell'))?.file ?? id;
}
