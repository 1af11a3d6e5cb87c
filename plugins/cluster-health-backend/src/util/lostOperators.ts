import { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';

/** The entry that says that a cluster's ClusterServiceVersions cannot be read, if so. */
export function lostOperators(
  coverage: readonly Coverage[],
): Coverage | undefined {
  return coverage.find(
    ({ kind, state }) =>
      kind === 'ClusterServiceVersion' &&
      (state === 'forbidden' || state === 'failed'),
  );
}
