import type { RefinementCtx } from 'zod';
import { Expression } from '../monitor/added/Expression';
import { Template } from '../monitor/added/Template';
import { CUSTOM_API_VERSION } from '../monitor/added/customKind';
import { faultOfCheckId } from '../monitor/added/faultOfCheckId';
import { Values } from './values';

function compiles(Compiled: new (source: string) => unknown) {
  return (source: string, context: RefinementCtx) => {
    try {
      void new Compiled(source);
    } catch (error) {
      const [message] = (error as Error).message.split('\n');
      context.addIssue({ code: 'custom', message });
    }
  };
}

/** An entry of `clusterHealth.resourceChecks`. */
export function resourceCheckSettings(values: Values) {
  const { z, runbookUrl, seconds, severity, text } = values;
  const kind = text.regex(
    /^[A-Z][A-Za-z\d]*$/,
    'Expected a kind, such as Certificate',
  );
  const expression = text.superRefine(compiles(Expression)).optional();
  const template = text.superRefine(compiles(Template));
  const rule = z.strictObject({
    id: text.refine(
      id => !faultOfCheckId(id),
      id => ({ message: faultOfCheckId(id) }),
    ),
    apiVersion: text.regex(
      CUSTOM_API_VERSION,
      "Expected a custom resource's group and version, such as example.com/v1",
    ),
    kind,
    plural: text.regex(/^[a-z\d-]+$/, 'Expected a lower-case name').optional(),
    condition: text.optional(),
    // YAML reads a bare True or False as a boolean.
    status: z.preprocess(
      value =>
        typeof value === 'boolean' ? ['False', 'True'][Number(value)] : value,
      z.enum(['True', 'False', 'Unknown']).optional(),
    ),
    failed: expression,
    inProgress: expression,
    current: expression,
    title: template.optional(),
    namespaces: z
      .array(
        text.regex(
          /^[a-z\d-]*\*?$/,
          'Expected a namespace, which may end with *',
        ),
      )
      .min(1)
      .optional(),
    dependsOn: z
      .array(
        z.strictObject({
          apiVersion: text.optional(),
          kind,
          namespace: z.string().superRefine(compiles(Template)).optional(),
          name: template,
        }),
      )
      .optional(),
    graceSeconds: seconds.default(900),
    severity: severity.default('warning'),
    runbook: text.optional(),
    runbookUrl: runbookUrl.optional(),
  });
  return rule
    .refine(
      each =>
        !each.condition !== !(each.failed ?? each.inProgress ?? each.current),
      'Expected either a condition, or CEL in failed, inProgress or current',
    )
    .refine(each => each.condition || !each.status, {
      path: ['status'],
      message: 'It goes with a condition',
    });
}
