import type { Blocker } from '@cluster-health/backstage-plugin-cluster-health-common';
import { webUrl } from './webUrl';

/** What fills in a runbook's commands where no stored incident does. The backend's link may add to the values, such as the context. */
export function runbookQuery({
  runbook,
  runbookValues = {},
}: Pick<Blocker, 'runbook' | 'runbookValues'>): Record<string, string> {
  return Object.fromEntries([
    ...Object.entries(runbookValues).map(([name, value]) => [
      `value.${name}`,
      value,
    ]),
    ...[...(webUrl(runbook.url)?.searchParams ?? [])].filter(([name]) =>
      name.startsWith('value.'),
    ),
  ]);
}
