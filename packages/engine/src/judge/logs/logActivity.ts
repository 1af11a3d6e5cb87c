import type { Activity } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../../core/ClusterView';
import { Observation, Sighting } from '../../core/LogDigest';
import { clip, plural, sentences } from '../../core/prose';
import { fullName, refKey } from '../../core/refs';
import { formatDuration, isoTime, SECOND } from '../../core/time';
import { LogFinding } from '../../model/logs/LogRule';
import {
  byLastSighting,
  merged,
  ObservedLog,
} from '../../model/logs/ObservedLog';
import { called, extentOf } from '../../model/logs/wording';
import { judgeLogs, pastedLogs } from './judgeLogs';

interface Note extends Omit<Activity, 'at'> {
  sighting: Sighting;
}

function election(wanted: Observation, log: ObservedLog): Note[] {
  const { object } = wanted;
  const lease = called('lease', object);
  const acquired = log.find('lease-acquired', object);
  const holder = log.find('lease-held', object)?.facts.holder;
  if (!acquired || byLastSighting(acquired, wanted) < 0) {
    const text = holder
      ? `Standing by for ${lease}, which ${holder} holds.`
      : `Asked for ${lease}, and has not got it by the log's end.`;
    return [{ sighting: wanted.last, object, text }];
  }
  // Where renewals are logged too, only the first sighting is the acquisition.
  const end = acquired.facts.renewed ? 'first' : 'last';
  const took = (acquired[end].at ?? 0) - (wanted[end].at ?? 0);
  const text = sentences(
    `Became the leader for ${lease}.`,
    took >= SECOND && `The handover took ${formatDuration(took)}.`,
    holder && `The holder before was ${holder}.`,
  );
  return [{ sighting: acquired[end], object, text }];
}

function progressIn(log: ObservedLog): Note[] {
  const approved = log.all('csr-approved');
  return [
    ...log.all('lease-wanted').flatMap(each => election(each, log)),
    ...merged(approved).map(({ last, object }) => ({
      sighting: last,
      object,
      text: `Approved ${plural(approved.length, 'certificate request')}, the last being ${object.name}.`,
    })),
    ...log
      .all('csv-succeeded')
      .filter(({ object }) => !log.find('csv-failed', object))
      .map(({ last, object }) => ({
        sighting: last,
        object,
        text: `Operator ${fullName(object)} was installed.`,
      })),
  ];
}

function passingFault({ fault, finding, state }: LogFinding): Note {
  const { recovery, quietFor, last } = fault;
  const ending =
    recovery && byLastSighting(recovery, fault) > 0
      ? `Line ${recovery.last.line} shows that it was over.`
      : `The log goes on for ${formatDuration(quietFor)} without it.`;
  const text = sentences(
    `${state === 'ended' ? 'Ended' : 'Too rare to alarm'}: ${clip(finding.title, 160)}.`,
    extentOf(fault),
    state === 'ended' && ending,
  );
  return { sighting: last, object: finding.object, text };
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
      each.rule.topic !== 'other-error' &&
      (each.state === 'ended' || !linksOf(each).some(key => inAlarms.has(key))),
  );
}

/** What went well in the pasted logs, and the faults in them that call for nobody. */
export function logActivity(state: ClusterView, now: number): Activity[] {
  return [
    ...pastedLogs(state).flatMap(ObservedLog.allIn).flatMap(progressIn),
    ...passing(state.memo(judgeLogs)).map(passingFault),
  ].map(({ sighting, ...note }) => ({
    at: isoTime(sighting.at ?? now),
    ...note,
  }));
}
