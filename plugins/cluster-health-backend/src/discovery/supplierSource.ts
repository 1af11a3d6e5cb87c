import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import {
  ClusterSupplier,
  SuppliedCluster,
} from '@cluster-health/backstage-plugin-cluster-health-node';
import { isWebUrl } from '@cluster-health/engine';
import { inTime } from '../util/inTime';
import { MINUTE } from '../util/time';
import { ClusterSource, FoundCluster } from './ClusterSource';

const TIMEOUT_MS = MINUTE;

function toCluster(
  supplied: SuppliedCluster,
  latest: () => readonly SuppliedCluster[],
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
  // A watch outlives this listing. A later one may bring a new token, or one for another address.
  const credentials = async () => {
    const current = latest().find(each => each.name === name)?.access;
    const samePlace = current?.type === 'server' && current.url === access.url;
    return { token: await (samePlace ? current : access).getToken() };
  };
  return {
    name,
    info,
    endpoint,
    access: { type: 'live', connection: { ...endpoint, credentials } },
  };
}

export function supplierSource(supplier: ClusterSupplier): ClusterSource {
  let latest: readonly SuppliedCluster[] = [];
  return {
    id: `supplier:${supplier.id}`,
    label: `the cluster supplier '${supplier.id}'`,
    async list() {
      latest = await inTime(TIMEOUT_MS, () => supplier.getClusters());
      return latest.map(cluster => toCluster(cluster, () => latest));
    },
  };
}
