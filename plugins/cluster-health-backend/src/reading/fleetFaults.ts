import {
  FleetFaults,
  Runbook,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { IncidentQueries } from '../database/IncidentQueries';
import { StoredIncident } from '../database/StoredIncident';
import { bySeverity, worstFirst } from '../incidents/severity';
import { Access } from '../permissions/Access';
import { ClusterReports } from './ClusterReports';

/** Kinds whose names are made up anew on every cluster. */
const LOCALLY_NAMED = ['CertificateSigningRequest', 'InstallPlan', 'Node'];

/** What the cause is called on any cluster: without its version or generated name. */
function sharedName({ cause, impact }: StoredIncident): string {
  const { kind, namespace, name } = cause;
  if (kind === 'ClusterServiceVersion')
    return impact.operators.findLast(each => name.startsWith(each)) ?? name;
  if (kind === 'Pod')
    return name.replace(
      /(-[bcdfghj-np-tv-z\d]{6,10})?-[bcdfghj-np-tv-z\d]{5}$/,
      '',
    );
  return LOCALLY_NAMED.includes(kind) || namespace === 'kube-node-lease'
    ? ''
    : name;
}

/** The same check finds the same thing, equally bad. The fingerprint tells signers and reasons apart. */
function faultOf(incident: StoredIncident, fingerprint = ''): string {
  const { check, severity, runbookId, cause } = incident;
  const name = sharedName(incident);
  // An operator is the same wherever it is installed.
  const namespace =
    cause.kind === 'ClusterServiceVersion' ? '' : cause.namespace;
  const identity = fingerprint
    .split(/[|/]/)
    .filter(part => part !== cause.name && part !== cause.namespace);
  return JSON.stringify([
    check,
    severity,
    runbookId,
    cause.kind,
    namespace,
    name,
    identity,
  ]);
}

/** What all the incidents of a fault are about, if that has a name. */
function subjectOf(incident: StoredIncident, fingerprint = ''): string {
  const { kind, name } = incident.cause;
  const isAboutSigner =
    kind === 'CertificateSigningRequest' && !fingerprint.endsWith(name);
  return isAboutSigner
    ? fingerprint.slice(fingerprint.indexOf('|') + 1)
    : sharedName(incident);
}

/**
 * Each fault once, the worst and most widespread first. Where its incidents' titles differ, the
 * heading says only what they share. A cluster shows as silenced only if all its incidents of the fault are.
 */
export async function fleetFaults(
  sources: { reports: ClusterReports; incidents: IncidentQueries },
  runbooks: readonly Runbook[],
  access: Access,
): Promise<FleetFaults> {
  const visible = await sources.reports.visible(access);
  const fingerprints = await sources.incidents.openFingerprints();
  const open = visible
    .flatMap(({ cluster, incidents, summary }) => {
      const detailed = access.may('details', cluster);
      return incidents.map((each, index) => ({
        ...each,
        detailed,
        shown: summary.incidents[index],
      }));
    })
    .sort(worstFirst);

  function headingOf(incidents: typeof open): string {
    const [{ title, check, runbookId }] = incidents;
    if (incidents.every(each => each.title === title)) return title;
    const general =
      runbooks.find(each => each.id === runbookId)?.title ?? check;
    const readable = incidents.find(each => each.detailed);
    const subject =
      readable && subjectOf(readable, fingerprints.get(readable.id));
    return subject ? `${general}: ${subject}` : general;
  }

  const groups = Map.groupBy(open, each =>
    faultOf(each, fingerprints.get(each.id)),
  );
  const faults = [...groups.values()].map(incidents => {
    const clusters = [...Map.groupBy(incidents, each => each.cluster)].map(
      ([name, here]) => {
        const { id, since, acknowledged, silenced } = (
          here.find(each => !each.shown.silenced) ?? here[0]
        ).shown;
        return {
          name,
          incidentId: id,
          since,
          acknowledged,
          silenced,
          incidents: here.map(each => each.shown),
        };
      },
    );
    const { check, severity, runbook } = incidents[0].shown;
    return { check, severity, title: headingOf(incidents), runbook, clusters };
  });
  faults.sort(
    (a, b) => bySeverity(a, b) || b.clusters.length - a.clusters.length,
  );
  return { faults };
}
