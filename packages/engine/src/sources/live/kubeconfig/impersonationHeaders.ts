import { isRecord, text, texts } from '../../../core/shape';

/** Node sends a header's characters as Latin-1, and the API server reads UTF-8. */
const utf8 = (value: string) => Buffer.from(value).toString('latin1');

const escaped = (key: string) =>
  encodeURIComponent(key).replaceAll('(', '%28').replaceAll(')', '%29');

/** For `as`, `as-uid`, `as-groups` and `as-user-extra` of a kubeconfig's user. */
export function impersonationHeaders(
  user: Record<string, unknown>,
): Record<string, string[]> {
  const extra = user['as-user-extra'];
  const headers: [string, unknown][] = [
    ['impersonate-user', [text(user.as) || undefined]],
    ['impersonate-uid', [text(user['as-uid']) || undefined]],
    ['impersonate-group', user['as-groups']],
    ...Object.entries(isRecord(extra) ? extra : {}).map(
      ([key, values]): [string, unknown] => [
        `impersonate-extra-${escaped(key)}`,
        values,
      ],
    ),
  ];
  return Object.fromEntries(
    headers
      .map(([name, values]) => [name, texts(values).map(utf8)] as const)
      .filter(([, values]) => values.length),
  );
}
