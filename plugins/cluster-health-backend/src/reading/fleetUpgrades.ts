import { FleetUpgrades } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Access, PERMISSIONS } from '../permissions/Access';
import { ClusterReports } from './ClusterReports';
import { presentUpgrade } from './presentOutlook';
import { Sources } from './Sources';

const WITHHELD = {
  blockers: [],
  unchecked: [
    `To see the reasons, you need the permission ${PERMISSIONS.details.name}.`,
  ],
};

/** Whether each cluster can go to its next minor version. The reasons name objects, so they take the details permission. */
export async function fleetUpgrades(
  { reports, clusters, links }: Sources & { reports: ClusterReports },
  access: Access,
  only?: string,
): Promise<FleetUpgrades> {
  if (only !== undefined) await reports.authorized(access, 'summary', only);
  const [visible, upgradeOf] = await Promise.all([
    reports.visible(access),
    clusters.documents('upgrade', only),
  ]);
  return {
    clusters: visible
      .filter(({ cluster }) => cluster.name === (only ?? cluster.name))
      .map(({ cluster, summary }) => {
        const { name, status, observedAt, stale, partial, error, facts } =
          summary;
        const upgrade = presentUpgrade(upgradeOf.get(name), summary, links);
        const shown =
          access.may('details', cluster) || upgrade.state === 'ready';
        return {
          ...{ name, status, observedAt, stale, partial, error, facts },
          ...cluster.info,
          upgrade: shown ? upgrade : { ...upgrade, ...WITHHELD },
        };
      }),
  };
}
