import { Verdict } from '@cluster-health/engine';
import { randomBytes } from 'node:crypto';
import { DetailedIncident, headlineOf } from './StoredIncident';
import { matchIncidents } from './matchIncidents';

export interface Transition {
  incident: DetailedIncident;
  previous?: DetailedIncident;
  /** `changed`: its severity, title or cause did. Absent when at most its evidence changed. */
  type?: 'opened' | 'changed' | 'resolved' | 'reopened';
}

function typeOf(
  incident: DetailedIncident,
  previous?: DetailedIncident,
): Transition['type'] {
  if (!previous) return 'opened';
  if (previous.resolvedAt !== undefined) return 'reopened';
  const same =
    incident.severity === previous.severity &&
    incident.title === previous.title &&
    incident.tracking.fingerprints[0] === previous.tracking.fingerprints[0];
  return same ? undefined : 'changed';
}

/**
 * What a verdict makes of a cluster's incidents. `known` are those that are
 * open or may still reopen. Every incident that was or is open is in the answer.
 */
export function reconcileIncidents(
  cluster: string,
  known: readonly DetailedIncident[],
  verdict: Pick<Verdict, 'incidents'>,
  now: number,
): Transition[] {
  const matches = matchIncidents(verdict.incidents, known);
  const found = verdict.incidents.map((diagnosis, position): Transition => {
    const previous = matches.get(diagnosis);
    const { explanation, symptoms, symptomCount, evidence, runbookValues } =
      diagnosis;
    const incident = {
      id: previous?.id ?? randomBytes(8).toString('hex'),
      cluster,
      since: Math.min(Date.parse(diagnosis.since), previous?.since ?? Infinity),
      openedAt: previous?.openedAt ?? now,
      position,
      ...headlineOf(diagnosis),
      details: {
        explanation,
        symptoms,
        symptomCount,
        evidence,
        runbookValues,
        reach: diagnosis.reach,
      },
      tracking: { fingerprints: diagnosis.fingerprints },
    };
    return { incident, previous, type: typeOf(incident, previous) };
  });

  const matched = new Set(matches.values());
  const gone = known
    .filter(each => each.resolvedAt === undefined && !matched.has(each))
    .map((previous): Transition => {
      const heir = found.find(({ incident }) =>
        incident.tracking.fingerprints.includes(
          previous.tracking.fingerprints[0],
        ),
      )?.incident;
      if (heir) heir.since = Math.min(heir.since, previous.since);
      const incident = { ...previous, resolvedAt: now, mergedInto: heir?.id };
      return { incident, previous, type: 'resolved' };
    });
  return [...found, ...gone];
}
