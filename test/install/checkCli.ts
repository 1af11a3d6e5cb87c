import type { Report } from '@cluster-health/backstage-plugin-cluster-health-common';
import { repoRoot, run } from '@cluster-health/scripts';
import assert from 'node:assert/strict';
import {
  existsSync,
  mkdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Setting } from './Setting';

export async function checkCliFromTarballs(
  folder: string,
  setting: Setting,
): Promise<void> {
  emptyProject(folder);
  await setting.guide.follow('From the tarballs', folder);
  await checkDiagnosis(folder, setting);
}

/** Git serves the last commit, so this says nothing of uncommitted changes. */
export async function checkCliFromGit(
  folder: string,
  setting: Setting,
): Promise<void> {
  emptyProject(folder);
  writeFileSync(join(folder, '.yarnrc.yml'), 'nodeLinker: node-modules\n');
  const guide = setting.guide.with({
    REPOSITORY: `git+file://127.0.0.1${pathToFileURL(repoRoot).pathname}`,
  });
  await guide.follow('From git', folder);
  await checkDiagnosis(folder, setting);
}

function emptyProject(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');
}

async function checkDiagnosis(
  folder: string,
  { lab, brokenCsv, dump }: Setting,
): Promise<void> {
  for (const input of [[dump], ['--kubeconfig', lab.kubeconfig('reader')]]) {
    // Status 2 is "critical", which is the right answer here.
    const command = [
      'bash',
      '-c',
      'node_modules/.bin/cluster-health diagnose --json "$@"; (($? == 2))',
      '-',
      ...input,
    ];
    const report: Report = JSON.parse(await run(command, { cwd: folder }));
    const incident = report.clusters[0].incidents.find(
      ({ cause }) => cause.name === brokenCsv,
    );
    assert.ok(
      incident,
      `diagnose ${input.join(' ')} does not blame ${brokenCsv}`,
    );
    const runbook = fileURLToPath(incident.runbook.url);
    assert.ok(
      runbook.startsWith(realpathSync(folder)) && existsSync(runbook),
      `${runbook} is not installed`,
    );
  }
}
