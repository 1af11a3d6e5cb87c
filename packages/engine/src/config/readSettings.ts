import type { ZodIssue } from 'zod';
import { settingsSchema } from './settingsSchema';
import { values } from './values';

/**
 * The `clusterHealth` config, with its defaults.
 *
 * @public
 */
export type Settings = ReturnType<typeof readSettings>;

function describe(issue: ZodIssue): string[] {
  const key = issue.path.reduce<string>(
    (path, part) =>
      typeof part === 'number' ? `${path}[${part}]` : `${path}.${part}`,
    'clusterHealth',
  );
  return issue.code === 'unrecognized_keys'
    ? issue.keys.map(name => `'${key}.${name}': There is no such key`)
    : [`'${key}': ${issue.message}`];
}

/**
 * Reads the value of `clusterHealth`. Throws with the name of each key that is wrong.
 *
 * @public
 */
export function readSettings(clusterHealth: unknown) {
  const { data, error } = settingsSchema(values()).safeParse(
    clusterHealth ?? {},
  );
  if (error)
    throw new Error(
      `Invalid config at ${error.issues.flatMap(describe).join('; at ')}`,
    );
  return data;
}

/**
 * The keys under `checks`, the fleet's or a cluster's, that name no check.
 *
 * @public
 */
export function unknownCheckKeys(
  { checks: fleet, clusters }: Settings,
  checkIds: readonly string[],
): string[] {
  const unknown = (key: string, byId: object) =>
    Object.keys(byId)
      .filter(id => !checkIds.includes(id))
      .map(id => `'clusterHealth.${key}.${id}'`);
  return [
    ...unknown('checks', fleet),
    ...clusters.flatMap((each, index) =>
      unknown(`clusters[${index}].checks`, each.checks),
    ),
  ];
}
