import { readText } from '../sources/encoding';
import { loadYaml } from '../sources/loadYaml';
import { conditionCheck } from '../monitor/conditionCheck';
import { LiveOptions } from '../monitor/types';
import { optionsFor } from './optionsFor';
import { readSettings } from './readSettings';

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
    const settings = readSettings(clusterHealth);
    const extraChecks = settings.resourceChecks.map(conditionCheck);
    return cluster => ({ ...optionsFor(settings, cluster), extraChecks });
  } catch (error) {
    // A YAML error goes on to quote the file, which may hold tokens.
    const [cause] = (error as Error).message.split('\n');
    throw new Error(`${file}: ${cause}`);
  }
}
