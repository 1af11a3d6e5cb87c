import { NamespaceTroubles } from '@cluster-health/backstage-plugin-cluster-health-common';
import { partOfTenant } from '../database/StoredTenants';
import { Sources } from './Sources';

/** One namespace's own troubles, as last stored. */
export async function namespaceTroubles(
  { clusters, links, settings }: Sources,
  cluster: string,
  namespace: string,
): Promise<NamespaceTroubles> {
  const parts = await clusters.documents(partOfTenant(namespace), cluster);
  const { troubles = [], total = 0 } =
    parts.get(cluster)?.find(each => each.namespace === namespace) ?? {};
  const context = settings.entryOf(cluster)?.kubectlContext ?? cluster;
  return {
    total,
    troubles: troubles.map(({ runbookId: id, ...trouble }) => {
      const { check, object: cause } = trouble;
      const runbookValues = { ...trouble.runbookValues, context };
      const query = Object.entries(runbookValues).map(([name, value]) => [
        `value.${name}`,
        value,
      ]);
      const url =
        links.teamRunbook({
          id: '',
          cluster,
          check,
          severity: 'info',
          cause,
        }) ?? links.portalRunbook(id, Object.fromEntries(query));
      return { ...trouble, runbookValues, runbook: { id, url } };
    }),
  };
}
