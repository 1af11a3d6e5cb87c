import { z } from 'zod';
import { numberIn, text } from './values';

// YAML reads a bare True or False as a boolean.
const conditionStatus = z.preprocess(
  value =>
    typeof value === 'boolean' ? ['False', 'True'][Number(value)] : value,
  z.enum(['True', 'False', 'Unknown']),
);

/** One entry of `clusterHealth.resourceChecks`, but for its `runbookUrl`. */
export const resourceCheck = z.strictObject({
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
  status: conditionStatus.default('False'),
  graceSeconds: numberIn(0, 365 * 24 * 3600).default(900),
  severity: z.enum(['info', 'warning', 'critical']).default('warning'),
  runbook: text.optional(),
});

export type ResourceCheck = z.infer<typeof resourceCheck>;

/** The team's own Markdown, else the little that can be said of any condition. */
export function runbookOf({
  runbook,
  kind,
  condition,
  status,
}: ResourceCheck): string {
  return (
    runbook ??
    [
      `# ${kind} reports ${condition}=${status}`,
      "The condition's reason and message say what is wrong, and the log of its controller has more.",
      '```sh\nkubectl --context {{context}} -n {{namespace}} describe {{kind}} {{name}}\n```\n',
    ].join('\n\n')
  );
}
