import { LiveOptions } from '../monitor/types';
import { Settings } from './readSettings';

/**
 * How a cluster is read and judged: its own settings over the fleet's. `resourceChecks` are not among them.
 *
 * @public
 */
export function optionsFor(fleet: Settings, cluster?: string): LiveOptions {
  const own = fleet.clusters.find(each => each.name === cluster);
  const checks = Object.keys({ ...fleet.checks, ...own?.checks }).map(id => {
    const { runbookUrl: _, ...settings } = {
      ...fleet.checks[id],
      ...own?.checks[id],
    };
    return [id, settings];
  });
  return {
    checks: Object.fromEntries(checks),
    platformNamespaces: [
      ...fleet.platformNamespaces,
      ...(own?.platformNamespaces ?? []),
    ],
    metrics: own?.metrics ?? fleet.metrics ?? true,
    podLogs: own?.podLogs ?? fleet.podLogs ?? false,
  };
}
