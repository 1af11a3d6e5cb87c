import type { UploadDiagnosis } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Failure } from '../../api/failureOf';

/** What became of one input: diagnosed, not sent since it is too large, or failed on the way. */
export type Outcome = { name: string } & (
  { result: UploadDiagnosis } | { maxBytes: number } | { failure: Failure }
);

const KEY = 'cluster-health/diagnosis';

/** The report that this user last had in this tab. The backend keeps none. */
export function keptReport(user: string): Outcome[] | undefined {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? '{}');
    return kept.user === user ? kept.outcomes : undefined;
  } catch {
    return undefined;
  }
}

/** False if the browser has no room for it, or allows no storage. */
export function keepReport(user: string, outcomes?: Outcome[]): boolean {
  try {
    sessionStorage.removeItem(KEY);
    if (outcomes)
      sessionStorage.setItem(KEY, JSON.stringify({ user, outcomes }));
    return true;
  } catch {
    return false;
  }
}
