import type { JsonObject } from '@backstage/types';

/** Settings for `clusterHealth.checks`, since what a live API server stamps cannot be backdated. */
export function withoutGrace(...checks: string[]): JsonObject {
  return Object.fromEntries(checks.map(check => [check, { graceSeconds: 1 }]));
}
