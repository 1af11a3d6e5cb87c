import { FleetFaults } from '@cluster-health/backstage-plugin-cluster-health-common';
import { StoredIncident } from '../database/StoredIncident';
import { groupBy } from '../util/groupBy';
import { bySeverity, worstFirst } from '../incidents/severity';
import { ClusterOverview } from './ClusterReports';

/** Kinds whose names are made up anew on every cluster. */
const LOCALLY_NAMED = ['CertificateSigningRequest', 'InstallPlan', 'Node'];

/** The same check blames the same thing, whatever its version or generated name. */
function faultOf({ check, cause, impact }: StoredIncident): string {
  const { kind, namespace, name } = cause;
  if (kind === 'ClusterServiceVersion') {
    const operator = impact.operators.findLast(each => name.startsWith(each));
    return [check, kind, operator ?? name].join('|');
  }
  if (kind === 'Pod') {
    const workload = name.replace(
      /(-[bcdfghj-np-tv-z\d]{6,10})?-[bcdfghj-np-tv-z\d]{5}$/,
      '',
    );
    return [check, kind, namespace, workload].join('|');
  }
  const local = LOCALLY_NAMED.includes(kind) || namespace === 'kube-node-lease';
  return [check, kind, namespace, local ? '' : name].join('|');
}

/**
 * Each fault once, the worst and most widespread first, under the title of its
 * worst incident. A cluster shows as silenced only if all its incidents of the fault are.
 */
export function fleetFaults(visible: readonly ClusterOverview[]): FleetFaults {
  const open = visible
    .flatMap(({ incidents, summary }) =>
      incidents.map((each, index) => ({
        ...each,
        shown: summary.incidents[index],
      })),
    )
    .sort(worstFirst);
  const faults = [...groupBy(open, faultOf).values()].map(incidents => {
    const clusters = [...groupBy(incidents, each => each.cluster)].map(
      ([name, here]) => {
        const { id, since, acknowledged, silenced } = (
          here.find(each => !each.shown.silenced) ?? here[0]
        ).shown;
        return { name, incidentId: id, since, acknowledged, silenced };
      },
    );
    const { check, severity, title, runbook } = incidents[0].shown;
    return { check, severity, title, runbook, clusters };
  });
  faults.sort(
    (a, b) => bySeverity(a, b) || b.clusters.length - a.clusters.length,
  );
  return { faults };
}
