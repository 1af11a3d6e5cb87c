import { Values } from './values';

/** The labels that the plugin sets on every alert. */
const OWN_LABELS = [
  'alertname',
  'check',
  'cluster',
  'incident',
  'owner',
  'severity',
];

/** `clusterHealth.notifications`. */
export function notificationSettings(values: Values) {
  const { z, entityRef, flag, numberIn, severity, text, webUrl } = values;
  const alertmanager = z.strictObject({
    urls: z
      .array(
        webUrl.refine(
          url => !/^\w+:\/\/[^/]*@/.test(url),
          "Put credentials in 'headers', not in the URL",
        ),
      )
      .min(1),
    headers: z
      .record(
        text.regex(/^[\w-]+$/, 'Expected the name of a header'),
        text.trim().regex(/^[ -~]+$/, 'Expected one line of ASCII'),
      )
      .default({}),
    labels: z
      .record(
        text
          .regex(/^[a-z_]\w*$/i, 'Expected letters, digits and underscores')
          .refine(
            name => !OWN_LABELS.includes(name),
            'The plugin sets this label itself',
          ),
        text,
      )
      .default({}),
    minSeverity: severity.optional(),
    resendSeconds: numberIn(1, 3600).default(60),
    watchdog: flag.default(false),
  });

  return z.strictObject({
    enabled: flag.default(true),
    backstage: flag.default(true),
    minSeverity: severity.optional(),
    fallback: entityRef('group').optional(),
    operatorOwners: z
      .array(z.strictObject({ operator: text, owner: entityRef('group') }))
      .default([]),
    groupWaitSeconds: numberIn(0, 3600).default(5),
    unreadableAfterSeconds: numberIn(0, 86_400).default(300),
    digestThreshold: numberIn(2, 100_000).default(5),
    alertmanager: alertmanager.optional(),
  });
}
