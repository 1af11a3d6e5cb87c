import type { Runbook } from '@cluster-health/backstage-plugin-cluster-health-common';

const PLAIN_WORD = /^[\w@%+:,./-]+$/;
/** An option, a control character or a code fence would escape the quotes' protection. */
const UNSAFE = /^-|[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]|```/u;
const CASE = /^<!-- case ([\w -]+) -->\n+([^]*?)^<!-- end -->\n*/gm;
/** Options that a command does without. */
const OPTIONAL = / --(context|subresource) \{\{\1\}\}/g;

function shellWord(name: string, value: string | undefined): string {
  if (!value || UNSAFE.test(value)) {
    return name.replace(/[A-Z]/g, '_$&').toUpperCase();
  }
  return PLAIN_WORD.test(value) ? value : `'${value.replaceAll("'", `'\\''`)}'`;
}

/**
 * Fills each `{{placeholder}}` with one shell word; without a value it reads
 * `PLACEHOLDER`. Runbooks have placeholders only in code blocks, outside
 * quotes. Without a context, commands use the current one. Given a `case`,
 * it leaves out each part from `<!-- case NAME… -->` to `<!-- end -->` that
 * does not name it.
 *
 * @public
 */
export function fillRunbook(
  runbook: Runbook,
  values: Readonly<Record<string, string | undefined>> = {},
): Runbook {
  const template = runbook.markdown
    .replace(CASE, (_, names: string, part: string) =>
      !values.case || names.split(' ').includes(values.case) ? part : '',
    )
    .replace(OPTIONAL, (option, name: string) => (values[name] ? option : ''));
  const markdown = template.replace(/\{\{(\w+)\}\}/g, (_, name: string) =>
    shellWord(name, Object.hasOwn(values, name) ? values[name] : undefined),
  );
  return { ...runbook, markdown };
}
