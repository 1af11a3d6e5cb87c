import { notificationSettings } from './notificationSettings';
import { resourceCheckSettings } from './resourceCheckSettings';
import { Values } from './values';

/** The whole `clusterHealth` key. The backend's config.d.ts describes each setting. */
export function settingsSchema(values: Values) {
  const { z, entityRef, flag, numberIn, seconds, text, uniqueIn, webUrl } =
    values;
  const check = z.strictObject({
    enabled: flag,
    graceSeconds: seconds,
    severity: values.severity,
    runbookUrl: values.runbookUrl,
  });

  /** The fleet has these, and so may each cluster. */
  const judged = {
    metrics: flag.optional(),
    podLogs: flag.optional(),
    platformNamespaces: z.array(text).default([]),
    checks: z.record(text, check.partial()).default({}),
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

  return z.strictObject({
    kubeconfig: text.optional(),
    staleAfterSeconds: numberIn(1, 86_400).default(90),
    forgetAfterSeconds: seconds.default(86_400),
    ...judged,
    resourceChecks: z
      .array(resourceCheckSettings(values))
      .default([])
      .superRefine(uniqueIn('id', 'check id')),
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
    notifications: notificationSettings(values).default({}),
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
      .superRefine(uniqueIn('name', 'cluster name')),
  });
}
