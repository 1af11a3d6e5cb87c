import { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Diagnosis } from '@cluster-health/engine';

/** The checks that rest on each probe. A probe that is out of reach holds open no other check's incidents. */
const PROBE_CHECKS: Record<string, string[] | undefined> = {
  '/metrics': ['webhook-failure-rate'],
  '/readyz': ['apiserver-not-ready', 'etcd-slow', 'rbac-disabled'],
};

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
    ...coverage
      .filter(each => each.state === 'read')
      .map(each => each.kind)
      .filter(
        kind => PROBE_CHECKS[kind]?.some(id => checks.includes(id)) ?? true,
      ),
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
  // A custom resource may share its name with a kind that is read, as Longhorn's Node does.
  return witnesses.some(kind => {
    const states = coverage
      .filter(each => each.kind === kind)
      .map(each => each.state);
    return (
      states.length > 0 &&
      states.every(state => state === 'forbidden' || state === 'failed')
    );
  });
}
