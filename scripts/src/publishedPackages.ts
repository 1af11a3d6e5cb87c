import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repoRoot } from './repoRoot';

export interface Manifest {
  name: string;
  version: string;
  private?: boolean;
  main: string;
  exports?: Record<string, string>;
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

export interface PublishedPackage {
  /** Relative to the repository's root. */
  folder: string;
  manifest: Manifest;
}

export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

export function publishedPackages(): PublishedPackage[] {
  return ['packages', 'plugins']
    .flatMap(parent =>
      readdirSync(join(repoRoot, parent), { withFileTypes: true })
        .filter(entry => entry.isDirectory())
        .map(entry => join(parent, entry.name)),
    )
    .map(folder => ({ folder, manifest: readManifest(join(repoRoot, folder)) }))
    .filter(({ manifest }) => !manifest.private);
}
