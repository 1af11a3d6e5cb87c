import {
  conditionCheck,
  CustomCheck,
  customCheck,
  ExtraCheck,
  LiveOptions,
  optionsFor,
  readConfigFiles,
} from '@cluster-health/engine';
import { resolve } from 'node:path';
import { UsageError } from './Command';

export const CHECKS_OPTION = {
  checks: { type: 'string', multiple: true },
} as const;

/** The options of every command that can go by a portal's settings and own checks. */
export const CONFIG_OPTIONS = {
  config: { type: 'string', multiple: true },
  ...CHECKS_OPTION,
} as const;

export const CHECKS_HELP = `  --checks FILE      add the checks that this module of yours exports; it is run`;

export const CONFIG_HELP = `  --config FILE      go by the clusterHealth settings in this app-config.yaml
${CHECKS_HELP}`;

function checksIn(file: string): { check: ExtraCheck; runbook?: string }[] {
  try {
    const exported = require(resolve(file));
    const checks = [exported, ...Object.values(exported)]
      .flat()
      .filter((each): each is CustomCheck => typeof each?.run === 'function');
    if (!checks.length) throw new Error('It exports no check.');
    return [...new Set(checks)].map(each => ({
      check: customCheck(each),
      runbook: each.runbook,
    }));
  } catch (error) {
    const [cause] = (error as Error).message.split('\n');
    throw new Error(`${file}: ${cause}`);
  }
}

/** What the files of `--config` and `--checks` hold. Throws with the name of one that is wrong. */
export function readOwnFiles(files: { config?: string[]; checks?: string[] }) {
  const config = files.config && readConfigFiles(files.config);
  const added = [
    ...(files.checks ?? []).flatMap(checksIn),
    ...(config?.settings.resourceChecks ?? []).map(rule => ({
      check: conditionCheck(rule),
      runbook: rule.runbook,
    })),
  ];
  const extraChecks = added.map(each => each.check);
  const ids = extraChecks.map(each => each.id);
  const taken = ids.find((id, index) => ids.indexOf(id) !== index);
  if (taken) throw new Error(`The check id '${taken}' is taken`);
  return { ...config, added, extraChecks };
}

/** The options for a cluster by its name, as the portal would have them. Flags go over them. */
export function configuredBy(flags: {
  config?: string[];
  checks?: string[];
  metrics?: boolean;
  'pod-logs'?: boolean;
}): (cluster?: string) => LiveOptions {
  try {
    const { settings, extraChecks } = readOwnFiles(flags);
    return cluster => {
      const options = settings ? optionsFor(settings, cluster) : {};
      const {
        metrics = options.metrics,
        'pod-logs': podLogs = options.podLogs,
      } = flags;
      return { ...options, metrics, podLogs, extraChecks };
    };
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}
