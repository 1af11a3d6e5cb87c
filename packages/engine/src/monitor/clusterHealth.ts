import type { ClusterHealth } from '@cluster-health/backstage-plugin-cluster-health-common';
import { pathToFileURL } from 'node:url';
import { isoTime } from '../core/time';
import { Verdict } from '../core/Verdict';
import { runbookFile } from '../sources/runbookLibrary';

/** The report's entry for a cluster that was read once, with runbooks as `file:` URLs. */
export function toClusterHealth(
  name: string,
  verdict: Verdict,
  observedAt: number,
): ClusterHealth {
  const { status, partial, error, subjects, activity, coverage } = verdict;
  const { watching, unchecked } = verdict;
  const incidents = verdict.incidents.map(
    ({ runbookId, fingerprints, impact, ...incident }) => ({
      ...incident,
      runbook: {
        id: runbookId,
        url: pathToFileURL(runbookFile(runbookId)).href,
      },
    }),
  );
  return {
    name,
    status,
    observedAt: isoTime(observedAt),
    stale: false,
    partial,
    ...(error && { error }),
    ...(unchecked && { unchecked }),
    subjects,
    incidents,
    ...(watching && { watching }),
    activity,
    coverage,
  };
}

/**
 * The report's entry for a cluster or an input that could not be read.
 *
 * @public
 */
export function unreadableCluster(name: string, error: string): ClusterHealth {
  return {
    name,
    status: 'unknown',
    observedAt: null,
    stale: true,
    partial: true,
    error,
    incidents: [],
    activity: [],
    coverage: [],
  };
}
