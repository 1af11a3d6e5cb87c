import type { Runbook } from '@cluster-health/backstage-plugin-cluster-health-common';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { builtInId } from '../core/builtInId';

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

/** The runbooks of added checks, whose ids are `taken`, are no files, so the general one stands in for them. */
export function runbookFile(id: string, taken: readonly string[]): string {
  const own = [...load().keys()].find(each => builtInId(each, taken) === id);
  return load().get(own ?? GENERAL)?.file ?? id;
}
