import { isRecord } from '../core/shape';
import { loadAppConfig } from '../sources/loadAppConfig';
import { readSettings, Settings } from './readSettings';

/** As Backstage lays one file over another: lists are replaced, and `null` takes a key away. */
function merged(under: unknown, over: unknown): unknown {
  if (!isRecord(over)) return over === undefined ? under : over;
  const base = isRecord(under) ? under : {};
  return Object.fromEntries(
    Object.keys({ ...base, ...over })
      .map(key => [key, merged(base[key], over[key])])
      .filter(([, value]) => value !== null),
  );
}

/**
 * The settings of a portal with these app-config files, each laid over the last. `unset` names the
 * environment variables and files that they take values from, and that this machine lacks.
 *
 * @public
 */
export function readConfigFiles(files: readonly string[]): {
  settings: Settings;
  unset: string[];
} {
  const unset = new Set<string>();
  const raw = files
    .map(file => loadAppConfig(file, 'clusterHealth', unset))
    .reduce(merged, undefined);
  try {
    if (raw === undefined) throw new Error('It has no key clusterHealth.');
    return { settings: readSettings(raw), unset: [...unset] };
  } catch (error) {
    const lacking = unset.size
      ? `. Not set here: ${[...unset].join(', ')}`
      : '';
    throw new Error(
      `${files.join(', ')}: ${(error as Error).message}${lacking}`,
    );
  }
}
