import { readText } from '../sources/encoding';
import { loadYaml } from '../sources/loadYaml';
import { conditionCheck } from './conditionCheck';
import { readJudgeConfig } from './readJudgeConfig';
import { LiveOptions } from './types';

/**
 * The options for a cluster by its name, as a portal with this app-config.yaml would have them.
 *
 * @public
 */
export function readConfigFile(
  file: string,
): (cluster?: string) => LiveOptions {
  try {
    const { clusterHealth } = Object(loadYaml(readText(file, 'It')));
    if (clusterHealth === undefined)
      throw new Error('It has no key clusterHealth.');
    const { optionsFor, resourceChecks } = readJudgeConfig(clusterHealth);
    const extraChecks = resourceChecks.map(conditionCheck);
    return cluster => ({ ...optionsFor(cluster), extraChecks });
  } catch (error) {
    // A YAML error goes on to quote the file, which may hold tokens.
    const [cause] = (error as Error).message.split('\n');
    throw new Error(`${file}: ${cause}`);
  }
}
