import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import {
  ClusterSupplier,
  SuppliedCluster,
} from '@cluster-health/backstage-plugin-cluster-health-node';
import { isWebUrl } from '../config/values';
import { inTime } from '../util/inTime';
import { MINUTE } from '../util/time';
import { ClusterSource, FoundCluster } from './ClusterSource';

const TIMEOUT_MS = MINUTE;

function toCluster(
  supplied: SuppliedCluster,
  latest: Map<string, SuppliedCluster>,
): FoundCluster {
  const { name, title, owner, environment, consoleUrl = '', access } = supplied;
  const info = {
    title,
    owner:
      owner &&
      stringifyEntityRef(parseEntityRef(owner, { defaultKind: 'group' })),
    environment,
    consoleUrl: [consoleUrl].find(isWebUrl),
  };
  if (access.type === 'example')
    return { name, info: { ...info, example: true }, access };
  const endpoint = { server: access.url, caData: access.caData };
  // A watch outlives this listing, and a later one may bring a new token.
  const credentials = async () => {
    const current = latest.get(name)?.access;
    return {
      token: await (current?.type === 'server' ? current : access).getToken(),
    };
  };
  return {
    name,
    info,
    endpoint,
    access: { type: 'live', connection: { ...endpoint, credentials } },
  };
}

export function supplierSource(supplier: ClusterSupplier): ClusterSource {
  const latest = new Map<string, SuppliedCluster>();
  return {
    id: `supplier:${supplier.id}`,
    label: `the cluster supplier '${supplier.id}'`,
    async list() {
      const clusters = await inTime(TIMEOUT_MS, () => supplier.getClusters());
      latest.clear();
      for (const cluster of clusters) latest.set(cluster.name, cluster);
      return clusters.map(cluster => toCluster(cluster, latest));
    },
  };
}
