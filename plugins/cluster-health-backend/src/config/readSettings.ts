import { Config } from '@backstage/config';
import { JudgeConfig, readJudgeConfig } from '@cluster-health/engine';
import { z } from 'zod';
import { placeholdersIn, URL_PLACEHOLDERS } from './fillRunbookUrl';
import { notificationSettings } from './notificationSettings';
import { entityRef, flag, numberIn, text, webUrl } from './values';

const YEAR_SECONDS = 365 * 24 * 3600;

const check = z.object({
  runbookUrl: webUrl
    .refine(
      url => placeholdersIn(url).every(name => URL_PLACEHOLDERS.includes(name)),
      `Unknown placeholder; there are ${URL_PLACEHOLDERS.map(name => `{{${name}}}`).join(', ')}`,
    )
    .optional(),
});

/** The engine reads these, but for the links in them. */
const judged = {
  metrics: z.unknown(),
  podLogs: z.unknown(),
  platformNamespaces: z.unknown(),
  checks: z.record(text, check).default({}),
};

const cluster = z.strictObject({
  name: text,
  enabled: flag.default(true),
  title: text.optional(),
  owner: entityRef('group').optional(),
  entityRef: entityRef('resource').optional(),
  environment: text.optional(),
  consoleUrl: webUrl.optional(),
  kubectlContext: text.optional(),
  url: webUrl.optional(),
  // An environment variable that is empty makes one cluster unknown, and stops no portal.
  serviceAccountToken: z.string().optional(),
  serviceAccountTokenFile: text.optional(),
  caData: text.optional(),
  caFile: text.optional(),
  skipTLSVerify: flag.optional(),
  pushSubject: text.optional(),
  ...judged,
});

const settings = z.strictObject({
  kubeconfig: text.optional(),
  staleAfterSeconds: numberIn(1, 86_400).default(90),
  forgetAfterSeconds: numberIn(0, YEAR_SECONDS).default(86_400),
  ...judged,
  resourceChecks: z.array(check.extend({ id: text })).default([]),
  history: z
    .strictObject({
      retentionDays: numberIn(1, 3650).default(90),
      reopenWithinSeconds: numberIn(0, 86_400).default(900),
    })
    .default({}),
  uploads: z
    .strictObject({
      maxMegabytes: numberIn(0.001, 65_536).default(1024),
      maxConcurrent: numberIn(1, 64).default(2),
      timeoutSeconds: numberIn(0.001, 3600).default(300),
    })
    .default({}),
  notifications: notificationSettings.default({}),
  entityProvider: z
    .strictObject({ owner: entityRef('group').optional() })
    .optional(),
  clusters: z
    .array(
      cluster.refine(each => !(each.pushSubject && each.url), {
        path: ['url'],
        message: 'A cluster with a pushSubject is not read by the portal',
      }),
    )
    .default([])
    .superRefine((clusters, context) => {
      const seen = new Set<string>();
      clusters.forEach(({ name }, index) => {
        if (seen.has(name)) {
          const message = `Duplicate cluster name '${name}'`;
          context.addIssue({
            code: 'custom',
            path: [index, 'name'],
            message,
          });
        }
        seen.add(name);
      });
    }),
});

/** The `clusterHealth` config, with its defaults. */
export type Settings = z.infer<typeof settings> & { judging: JudgeConfig };
export type ClusterEntry = Settings['clusters'][number];

function describe(issue: z.ZodIssue): string[] {
  const key = issue.path.reduce<string>(
    (path, part) =>
      typeof part === 'number' ? `${path}[${part}]` : `${path}.${part}`,
    'clusterHealth',
  );
  return issue.code === 'unrecognized_keys'
    ? issue.keys.map(name => `'${key}.${name}': There is no such key`)
    : [`'${key}': ${issue.message}`];
}

/** Throws with the names of the keys that are wrong. */
export function readSettings(config: Config): Settings {
  const raw = config.getOptional('clusterHealth') ?? {};
  const { data, error } = settings.safeParse(raw);
  if (error)
    throw new Error(
      `Invalid config at ${error.issues.flatMap(describe).join('; at ')}`,
    );
  return { ...data, judging: readJudgeConfig(raw) };
}

/** The keys under `checks`, the fleet's or a cluster's, that name no check. */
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
