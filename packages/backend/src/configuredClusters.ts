import { Config } from '@backstage/config';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { parse } from 'yaml';

export function locatorsOf(config: Config): Config[] {
  return (
    config.getOptionalConfigArray('kubernetes.clusterLocatorMethods') ?? []
  );
}

export function locatedClusters(config: Config): Config[] {
  return locatorsOf(config)
    .filter(locator => locator.getString('type') === 'config')
    .flatMap(locator => locator.getOptionalConfigArray('clusters') ?? []);
}

function ownClusters(config: Config): Config[] {
  const entries = config.getOptionalConfigArray('clusterHealth.clusters') ?? [];
  return entries.filter(entry => entry.has('url'));
}

function contextNames(file: string | undefined): string[] {
  if (!file) return [];
  try {
    const { contexts } = parse(
      readFileSync(file.replace(/^~(?=\/)/, homedir), 'utf8'),
    );
    return contexts.map((context: { name: unknown }) => String(context.name));
  } catch {
    // The plugin reads the same file, and says what is wrong with it.
    return [];
  }
}

export function hasRealClusters(config: Config): boolean {
  return (
    config.has('clusterHealth.kubeconfig') ||
    locatorsOf(config).length > 0 ||
    ownClusters(config).length > 0
  );
}

/** The clusters that config names, directly or through a kubeconfig. */
export function configuredClusterNames(config: Config): string[] {
  const names = [
    ...[...locatedClusters(config), ...ownClusters(config)].map(each =>
      each.getString('name'),
    ),
    ...contextNames(config.getOptionalString('clusterHealth.kubeconfig')),
  ];
  return [...new Set(names)];
}
