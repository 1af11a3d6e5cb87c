import type { Runbook } from '@cluster-health/backstage-plugin-cluster-health-common';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** The runbook for any custom resource. */
const GENERAL = 'resource-unwell';

function toRunbook(id: string, markdown: string): Runbook {
  return { id, title: /^# (.+)/m.exec(markdown)?.[1] ?? id, markdown };
}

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
      const runbook = toRunbook(id, readFileSync(file, 'utf8'));
      return [id, { file, runbook }] as const;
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

/**
 * An added check's runbook. Without `markdown`, the one for any custom resource stands in.
 *
 * @public
 */
export function addedRunbook(id: string, markdown?: string): Runbook {
  return toRunbook(id, markdown ?? findRunbook(GENERAL)?.markdown ?? '');
}

/** An added check's runbook is no file, so the general one stands in for it. */
export function runbookFile(id: string): string {
  // A built-in check whose id an added one has taken goes by this prefix.
  const own = load().get(id.replace(/^builtin_/, ''));
  return (own ?? load().get(GENERAL))?.file ?? id;
}
