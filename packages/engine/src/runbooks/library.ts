import type { Runbook } from '@cluster-health/backstage-plugin-cluster-health-common';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { builtInId } from '../checks/builtInChecks';

/** The package's `runbooks` folder, from source and from a build alike. */
function folder(): string {
  return join(
    dirname(require.resolve('@cluster-health/engine/package.json')),
    'runbooks',
  );
}

let library: Map<string, Runbook> | undefined;

function load(): Map<string, Runbook> {
  library ??= new Map(
    readdirSync(folder())
      .filter(file => file.endsWith('.md'))
      .sort()
      .map(file => {
        const id = file.slice(0, -'.md'.length);
        const markdown = readFileSync(join(folder(), file), 'utf8');
        return [
          id,
          { id, title: /^# (.+)/.exec(markdown)?.[1] ?? id, markdown },
        ];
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

export function runbookFileUrl(id: string): string {
  return pathToFileURL(join(folder(), `${id}.md`)).href;
}
