import { Values } from './values';

/** An entry of `clusterHealth.resourceChecks`. */
export function resourceCheckSettings(values: Values) {
  const { z, runbookUrl, seconds, severity, text } = values;
  return z.strictObject({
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
    runbookUrl: runbookUrl.optional(),
  });
}
