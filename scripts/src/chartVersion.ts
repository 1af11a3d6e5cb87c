import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifest } from './publishedPackages';
import { repoRoot } from './repoRoot';

/** The path and text of the chart's manifest, which is released with the packages. */
export function chartVersion(): [string, string] {
  const file = join(repoRoot, 'deploy/chart/Chart.yaml');
  const { version } = readManifest(join(repoRoot, 'packages/cli'));
  const text = readFileSync(file, 'utf8');
  return [file, text.replace(/^(version|appVersion): .*/gm, `$1: ${version}`)];
}
