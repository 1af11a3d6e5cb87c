import { FleetFaults } from '@cluster-health/backstage-plugin-cluster-health-common';
import { StoredIncident } from '../database/StoredIncident';
import { Links } from '../runbooks/Links';
import { groupBy } from '../util/groupBy';
import { isoTime } from '../util/time';
import { bySeverity, worstFirst } from '../incidents/severity';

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

/** Each fault once, the worst and most widespread first, under the title of its worst incident. */
export function fleetFaults(
  open: readonly StoredIncident[],
  links: Links,
): FleetFaults {
  const faults = [...groupBy(open.toSorted(worstFirst), faultOf).values()].map(
    incidents => {
      const [worst] = incidents;
      const clusters = [...groupBy(incidents, each => each.cluster)].map(
        ([name, [first]]) => ({
          name,
          incidentId: first.id,
          since: isoTime(first.since),
        }),
      );
      const { check, severity, title } = worst;
      return {
        check,
        severity,
        title,
        runbook: links.runbook(worst),
        clusters,
      };
    },
  );
  faults.sort(
    (a, b) => bySeverity(a, b) || b.clusters.length - a.clusters.length,
  );
  return { faults };
}
