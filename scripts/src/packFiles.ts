/* eslint-disable @backstage/no-forbidden-package-imports -- The engine does not export its packs. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareText } from '@cluster-health/engine/src/core/collections';
import { Pack } from '@cluster-health/engine/src/core/Pack';
import { formatDuration } from '@cluster-health/engine/src/core/time';
import { builtIn } from '@cluster-health/engine/src/packs';
import { findRunbook } from '@cluster-health/engine/src/sources/runbookLibrary';
import { repoRoot } from './repoRoot';

/** A marked part of a file, which is made from the packs. */
const GENERATED =
  /(^.*Generated from the packs.*\n)[^]*?(^.*End of what is generated)/m;

function roleRules(): string {
  const kinds = builtIn.kinds
    .filter(({ read }) => read !== 'file')
    .sort(
      (a, b) =>
        compareText(a.group, b.group) || compareText(a.plural, b.plural),
    );
  return [...Map.groupBy(kinds, each => each.group)]
    .map(([group, each]) =>
      [
        `  - apiGroups: [${group || "''"}]`,
        `    resources: [${each.map(({ plural }) => plural).join(', ')}]`,
        '    verbs: [get, list, watch]\n',
      ].join('\n'),
    )
    .join('');
}

function checkTable({ title, checks }: Pack): string {
  const rows = checks
    .filter(each => each.finds)
    .map(({ id, runbook = id, graceSeconds, finds }) => {
      const other = runbook === id ? '' : ` Runbook: \`${runbook}\`.`;
      const grace = graceSeconds ? formatDuration(graceSeconds * 1000) : 'none';
      return `| \`${id}\` | ${grace} | ${finds}${other} |`;
    });
  if (!rows.length) return '';
  return [
    `\n### ${title}\n`,
    '| Check | Grace | Finds |',
    '|-|-|-|',
    ...rows,
    '\n',
  ].join('\n');
}

/** The checks on logs, which have no `finds`, by the runbook that they share. */
function logTable(): string {
  const checks = builtIn.checks.filter(each => !each.finds);
  const rows = [...Map.groupBy(checks, each => each.runbook ?? each.id)].map(
    ([runbook, each]) =>
      `| ${each.map(({ id }) => `\`${id}\``).join(', ')} | ${findRunbook(runbook)?.title} | \`${runbook}\` |`,
  );
  return [
    '\n### In logs\n',
    '| Checks | Subject | Runbook |',
    '|-|-|-|',
    ...rows,
    '\n',
  ].join('\n');
}

function blockerTable(
  title: string,
  hook: 'upgradeChecks' | 'readinessChecks',
): string {
  const rows = builtIn.packs
    .flatMap(pack => pack[hook] ?? [])
    .map(({ id, finds }) => `| \`${id}\` | ${finds} |`);
  return [`\n### ${title}\n`, '| Check | Finds |', '|-|-|', ...rows, '\n'].join(
    '\n',
  );
}

function withPart(path: string, part: string): [string, string] {
  const file = join(repoRoot, path);
  const text = readFileSync(file, 'utf8');
  return [file, text.replace(GENERATED, (_, start, end) => start + part + end)];
}

/** The path and text of each file that lists what the packs know. */
export function packFiles(): [string, string][] {
  return [
    withPart('deploy/rbac.yaml', roleRules()),
    withPart('deploy/chart/rules.yaml', roleRules()),
    withPart(
      'docs/checks.md',
      [
        ...builtIn.packs.map(checkTable),
        logTable(),
        blockerTable('Blockers of an upgrade', 'upgradeChecks'),
        blockerTable('Blockers of `--require-ready`', 'readinessChecks'),
      ].join(''),
    ),
  ];
}
