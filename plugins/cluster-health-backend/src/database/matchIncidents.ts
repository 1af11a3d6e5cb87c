import { Diagnosis } from '@cluster-health/engine';
import { DetailedIncident } from './StoredIncident';

type Likeness = (found: readonly string[], known: readonly string[]) => boolean;

const sameCause: Likeness = (found, known) => found[0] === known[0];
const causeFoundDeeper: Likeness = (found, known) => found.includes(known[0]);
const causeWasSymptom: Likeness = (found, known) => known.includes(found[0]);
const sharesFinding: Likeness = (found, known) =>
  found.some(each => known.includes(each));

/**
 * The strongest ties are taken first, so when an incident splits, the part
 * with its cause keeps the id. A shared symptom alone reopens nothing: the
 * same victim may suffer from a new fault.
 */
const PASSES: { open: boolean; alike: Likeness }[] = [
  { open: true, alike: sameCause },
  { open: true, alike: causeFoundDeeper },
  { open: true, alike: causeWasSymptom },
  { open: true, alike: sharesFinding },
  { open: false, alike: sameCause },
  { open: false, alike: causeFoundDeeper },
  { open: false, alike: causeWasSymptom },
];

/** Pairs each diagnosis with the open or lately resolved incident that it continues, if any. */
export function matchIncidents(
  diagnoses: readonly Diagnosis[],
  known: readonly DetailedIncident[],
): Map<Diagnosis, DetailedIncident> {
  const matches = new Map<Diagnosis, DetailedIncident>();
  // Of incidents that merge, the oldest lives on.
  const free = known.toSorted(
    (a, b) => a.openedAt - b.openedAt || a.since - b.since,
  );
  for (const { open, alike } of PASSES) {
    for (const diagnosis of diagnoses.filter(each => !matches.has(each))) {
      const index = free.findIndex(
        each =>
          (each.resolvedAt === undefined) === open &&
          alike(diagnosis.fingerprints, each.tracking.fingerprints),
      );
      if (index >= 0) matches.set(diagnosis, free.splice(index, 1)[0]);
    }
  }
  return matches;
}
