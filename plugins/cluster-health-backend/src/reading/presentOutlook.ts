import {
  Blocker,
  ClusterStatus,
  Expiry,
  Outlook,
  UpgradeReadiness,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import {
  JudgedOutlook,
  JudgedReadiness,
  Unlinked,
} from '@cluster-health/engine';
import { Links } from '../runbooks/Links';

type Cluster = Pick<ClusterStatus, 'name' | 'stale' | 'error'>;

const NOT_JUDGED: JudgedReadiness = {
  state: 'unknown',
  blockers: [],
  blockerCount: 0,
  unchecked: ['The cluster has not been read yet.'],
};

export function withRunbook<T extends Unlinked<Blocker | Expiry>>(
  item: T,
  cluster: string,
  links: Links,
) {
  return { ...item, runbook: links.runbookAbout(item, cluster) };
}

/** A stale cluster keeps its blockers, and is never ready. */
export function upgradeState(
  upgrade: JudgedReadiness | undefined,
  { stale }: Pick<Cluster, 'stale'>,
): JudgedReadiness['state'] {
  const { state } = upgrade ?? NOT_JUDGED;
  return stale && state === 'ready' ? 'unknown' : state;
}

export function presentUpgrade(
  upgrade: JudgedReadiness | undefined,
  { name, stale, error }: Cluster,
  links: Links,
): UpgradeReadiness {
  const { blockers, unchecked, ...rest } = upgrade ?? NOT_JUDGED;
  return {
    ...rest,
    state: upgradeState(upgrade, { stale }),
    blockers: blockers.map(each => withRunbook(each, name, links)),
    unchecked:
      stale && error
        ? [
            `The cluster's present state: ${error}`,
            ...(upgrade ? unchecked : []),
          ]
        : unchecked,
  };
}

export function presentOutlook(
  { expiries = [], upgrade }: Partial<JudgedOutlook>,
  cluster: Cluster,
  links: Links,
): Outlook {
  return {
    expiries: expiries.map(each => withRunbook(each, cluster.name, links)),
    upgrade: presentUpgrade(upgrade, cluster, links),
  };
}
