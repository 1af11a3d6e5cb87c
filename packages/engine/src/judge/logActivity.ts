import type { Activity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../core/ClusterView';
import { clip, sentences } from '../core/prose';
import { refKey } from '../core/refs';
import { formatDuration, isoTime } from '../core/time';
import { judgeLogs, logChecksIn, LogFinding } from '../model/logs/judgeLogs';
import { Note } from '../model/logs/LogCheck';
import { byLastLine, ObservedLog } from '../model/logs/ObservedLog';
import { extentOf } from '../model/logs/wording';

function passingFault({ fault, finding, state }: LogFinding): Note {
  const { recovery, quietFor, last } = fault;
  const ending =
    recovery && byLastLine(recovery, fault) > 0
      ? `Line ${recovery.last.line} shows that it was over.`
      : `The log goes on for ${formatDuration(quietFor)} without it.`;
  const text = sentences(
    `${state === 'ended' ? 'Ended' : 'Too rare to alarm'}: ${clip(finding.title, 160)}.`,
    extentOf(fault),
    state === 'ended' && ending,
  );
  return { line: last, object: finding.object, text };
}

/** Faults that raise no alarm, and are not shown as part of one either. */
function passing(findings: readonly LogFinding[]): LogFinding[] {
  const linksOf = ({ finding }: LogFinding) =>
    [finding.object, ...(finding.dependsOn ?? [])].map(refKey);
  const inAlarms = new Set(
    findings.filter(each => each.state === 'alarm').flatMap(linksOf),
  );
  return findings.filter(
    each =>
      each.check.inconclusive !== 'alarm' &&
      (each.state === 'ended' || !linksOf(each).some(key => inAlarms.has(key))),
  );
}

/** What went well in the pasted logs, and the faults in them that call for nobody. */
export function logActivity(state: ClusterView): Activity[] {
  const checks = logChecksIn(state.registry).reverse();
  return [
    ...state.logs
      .flatMap(digest => ObservedLog.allIn(digest, state.registry))
      .flatMap(log => checks.flatMap(check => check.activity?.(log) ?? [])),
    ...passing(state.memo(judgeLogs)).map(passingFault),
  ].map(({ line, ...note }) => ({
    at: isoTime(line.at ?? state.now),
    ...note,
  }));
}
