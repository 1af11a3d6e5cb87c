import { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Diagnosis } from '@cluster-health/engine';

/**
 * The kinds that a diagnosis may rest on: all that are read now, and those of
 * its own objects that were read earlier, since a watcher goes on judging the
 * last known objects of a kind that it has lost.
 */
export function witnessesOf(
  diagnosis: Diagnosis,
  coverage: readonly Coverage[],
  earlier: readonly string[] = [],
): string[] {
  const { cause, symptoms, evidence } = diagnosis;
  const checks = [diagnosis, ...symptoms].map(each => each.check);
  const own = new Set([
    cause.kind,
    ...[...symptoms, ...evidence].map(each => each.object?.kind),
    ...(checks.some(check => check.startsWith('event-')) ? ['Event'] : []),
  ]);
  const witnesses = new Set([
    ...coverage.filter(each => each.state === 'read').map(each => each.kind),
    ...earlier.filter(kind => own.has(kind)),
    // The engine reports a check that throws under this name.
    ...checks.map(check => `check:${check}`),
  ]);
  return [...witnesses].sort();
}

export function isAnyUnreadable(
  witnesses: readonly string[],
  coverage: readonly Coverage[],
): boolean {
  return coverage.some(
    ({ kind, state }) =>
      (state === 'forbidden' || state === 'failed') && witnesses.includes(kind),
  );
}
