import type { ClusterHealth } from '@cluster-health/backstage-plugin-cluster-health-common';
import { pathToFileURL } from 'node:url';
import { JudgedReadiness } from '../core/JudgedOutlook';
import { isoTime } from '../core/time';
import { JudgeOptions, Verdict } from '../core/Verdict';
import { runbookFile } from '../sources/runbookLibrary';

/** The report's entry for a cluster that was read once, with runbooks as `file:` URLs. */
export function toClusterHealth(
  name: string,
  verdict: Verdict,
  observedAt: number,
  { extraChecks = [] }: JudgeOptions = {},
): ClusterHealth {
  const taken = extraChecks.map(each => each.id);
  const linked = <T extends { runbook: { id: string } }>(item: T) => {
    const { id } = item.runbook;
    const url = pathToFileURL(runbookFile(id, taken)).href;
    return { ...item, runbook: { id, url } };
  };
  const withLinks = (readiness: JudgedReadiness) => ({
    ...readiness,
    blockers: readiness.blockers.map(linked),
  });
  const { status, partial, error, subjects, activity, coverage } = verdict;
  const { watching, unchecked, facts, outlook, readiness } = verdict;
  const incidents = verdict.incidents.map(
    ({ runbookId, fingerprints, impact, ...incident }) =>
      linked({ ...incident, runbook: { id: runbookId } }),
  );
  return {
    name,
    status,
    observedAt: isoTime(observedAt),
    stale: false,
    partial,
    ...(error && { error }),
    ...(unchecked && { unchecked }),
    ...(facts && { facts }),
    subjects,
    incidents,
    ...(watching && { watching }),
    activity,
    coverage,
    ...(outlook && {
      outlook: {
        expiries: outlook.expiries.map(linked),
        upgrade: withLinks(outlook.upgrade),
      },
    }),
    ...(readiness && { readiness: withLinks(readiness) }),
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
