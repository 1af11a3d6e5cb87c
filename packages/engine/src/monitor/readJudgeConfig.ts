import type { z as Zod } from 'zod';
import { ConditionRule } from './conditionCheck';
import { LiveOptions } from './types';

/**
 * The part of the portal's `clusterHealth` config that says how clusters are judged.
 *
 * @public
 */
export interface JudgeConfig {
  resourceChecks: (ConditionRule & { runbook?: string })[];
  /** A cluster's own settings over the fleet's. `resourceChecks` are not among them. */
  optionsFor(cluster?: string): LiveOptions;
}

const YEAR_SECONDS = 365 * 24 * 3600;

function schemaOf(z: typeof Zod) {
  const text = z.string().min(1);
  // A value from an environment variable is always text, and Backstage's own reader accepts that.
  const flag = z.preprocess(
    value => (value === 'true' || value === 'false' ? value === 'true' : value),
    z.boolean(),
  );
  const seconds = z.preprocess(
    value =>
      typeof value === 'string' && /^-?[\d.]+$/.test(value)
        ? Number(value)
        : value,
    z.number().min(0).max(YEAR_SECONDS),
  );
  const severity = z.enum(['info', 'warning', 'critical']);
  const check = z
    .strictObject({
      enabled: flag,
      graceSeconds: seconds,
      severity,
      runbookUrl: text,
    })
    .partial();
  const resourceCheck = z.strictObject({
    id: text,
    apiVersion: text.regex(
      /^[a-z\d-]+(\.[a-z\d-]+)+\/[a-z\d]+$/,
      "Expected a custom resource's group and version, such as example.com/v1",
    ),
    kind: text.regex(
      /^[A-Z][A-Za-z\d]*$/,
      'Expected a kind, such as Certificate',
    ),
    plural: text.regex(/^[a-z\d-]+$/, 'Expected a lower-case name').optional(),
    condition: text,
    // YAML reads a bare True or False as a boolean.
    status: z.preprocess(
      (value = 'False') =>
        typeof value === 'boolean' ? ['False', 'True'][Number(value)] : value,
      z.enum(['True', 'False', 'Unknown']),
    ),
    graceSeconds: seconds.default(900),
    severity: severity.default('warning'),
    runbook: text.optional(),
    runbookUrl: text.optional(),
  });
  const shared = z.object({
    metrics: flag.optional(),
    podLogs: flag.optional(),
    platformNamespaces: z.array(text).default([]),
    checks: z.record(text, check).default({}),
  });
  return shared.extend({
    resourceChecks: z.array(resourceCheck).default([]),
    clusters: z.array(shared.extend({ name: text })).default([]),
  });
}

function describe(issue: Zod.ZodIssue): string[] {
  const key = `clusterHealth.${issue.path.join('.')}`.replace(
    /\.(\d+)(?=\.|$)/g,
    '[$1]',
  );
  return issue.code === 'unrecognized_keys'
    ? issue.keys.map(name => `'${key}.${name}': There is no such key`)
    : [`'${key}': ${issue.message}`];
}

/**
 * Reads the value of `clusterHealth`, and leaves its other keys alone. Throws with the name of
 * each key that is wrong.
 *
 * @public
 */
export function readJudgeConfig(clusterHealth: unknown): JudgeConfig {
  const { z } = require('zod') as typeof import('zod');
  const { data, error } = schemaOf(z).safeParse(clusterHealth ?? {});
  if (error)
    throw new Error(
      `Invalid config at ${error.issues.flatMap(describe).join('; at ')}`,
    );
  const { resourceChecks, clusters, ...fleet } = data;
  const entries = new Map(clusters.map(each => [each.name, each]));
  return {
    resourceChecks,
    optionsFor(cluster = '') {
      const own = entries.get(cluster);
      const checks = Object.keys({ ...fleet.checks, ...own?.checks }).map(
        id => {
          const { runbookUrl: _, ...settings } = {
            ...fleet.checks[id],
            ...own?.checks[id],
          };
          return [id, settings];
        },
      );
      return {
        checks: Object.fromEntries(checks),
        platformNamespaces: [
          ...fleet.platformNamespaces,
          ...(own?.platformNamespaces ?? []),
        ],
        metrics: own?.metrics ?? fleet.metrics ?? true,
        podLogs: own?.podLogs ?? fleet.podLogs ?? false,
      };
    },
  };
}
