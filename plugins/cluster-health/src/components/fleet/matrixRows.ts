import type { OperatorMatrix } from '@cluster-health/backstage-plugin-cluster-health-common';
import { compareNames } from '../../util/names';

type Install = OperatorMatrix['operators'][number]['installs'][number];

export interface MatrixRow {
  cluster: string;
  /** By operator; one may be installed in several namespaces. */
  installs: Map<string, Install[]>;
  /** How many of them have not succeeded. */
  unsettled: number;
}

/** A row for each cluster that has one of `operators`, those with unsettled operators first. */
export function matrixRows(
  operators: OperatorMatrix['operators'],
): MatrixRow[] {
  const rows = new Map<string, MatrixRow>();
  for (const { operator, installs } of operators) {
    for (const install of installs) {
      const { cluster } = install;
      const row = rows.get(cluster) ?? {
        cluster,
        installs: new Map(),
        unsettled: 0,
      };
      rows.set(cluster, row);
      row.installs.set(operator, [
        ...(row.installs.get(operator) ?? []),
        install,
      ]);
      if (install.state !== 'Succeeded') row.unsettled++;
    }
  }
  return [...rows.values()].sort(
    (a, b) => b.unsettled - a.unsettled || compareNames(a.cluster, b.cluster),
  );
}
