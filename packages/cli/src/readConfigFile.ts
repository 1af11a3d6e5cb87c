import {
  conditionCheck,
  LiveOptions,
  readJudgeConfig,
} from '@cluster-health/engine';
import { readFileSync } from 'node:fs';
import { UsageError } from './Command';

export const CONFIG_HELP = `  --config FILE      judge with the clusterHealth settings in this app-config.yaml`;

/** The options for a cluster by its name, as the portal would have them. */
export function readConfigFile(
  file?: string,
): (cluster?: string) => LiveOptions {
  if (file === undefined) return () => ({});
  try {
    const { load } = require('js-yaml') as typeof import('js-yaml');
    const { clusterHealth } = Object(load(readFileSync(file, 'utf8')));
    if (clusterHealth === undefined)
      throw new Error('It has no key clusterHealth.');
    const { optionsFor, resourceChecks } = readJudgeConfig(clusterHealth);
    const extraChecks = resourceChecks.map(conditionCheck);
    return cluster => ({ ...optionsFor(cluster), extraChecks });
  } catch (error) {
    // A YAML error goes on to quote the file, which may hold tokens.
    const [cause] = (error as Error).message.split('\n');
    throw new UsageError(`--config ${file}: ${cause}`);
  }
}
