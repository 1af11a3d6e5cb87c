import {
  createConditionExports,
  createPermissionResourceRef,
  createPermissionRule,
} from '@backstage/plugin-permission-node';
import { RESOURCE_TYPE_CLUSTER } from '@cluster-health/backstage-plugin-cluster-health-common';
import { matchesPattern } from '@cluster-health/engine';
import { z } from 'zod';

/**
 * What a permission rule sees of a cluster.
 *
 * @public
 */
export interface ClusterResource {
  name: string;
  /** Entity reference of the cluster's owner. */
  owner?: string;
}

/** Rules are applied to each cluster in memory, so none has a database query. */
export const clusterResourceRef = createPermissionResourceRef<
  ClusterResource,
  unknown
>().with({
  pluginId: 'cluster-health',
  resourceType: RESOURCE_TYPE_CLUSTER,
});

/**
 * Backstage 1.52 needs a Zod 3 schema. Its type is dropped, because comparing it
 * with the overload for Standard Schemas exhausts the compiler.
 */
function listParameter(name: string, description: string): never {
  return z.object({
    [name]: z.array(z.string()).describe(description),
  }) as never;
}

const hasClusterName = createPermissionRule<
  typeof clusterResourceRef,
  { names: string[] }
>({
  name: 'HAS_CLUSTER_NAME',
  description: 'Allow clusters with one of the given names',
  resourceRef: clusterResourceRef,
  paramsSchema: listParameter(
    'names',
    'Cluster names; a last * matches any ending',
  ),
  apply: ({ name }, { names }) =>
    names.some(each => matchesPattern(name, each)),
  toQuery: params => params,
});

const isClusterOwner = createPermissionRule<
  typeof clusterResourceRef,
  { claims: string[] }
>({
  name: 'IS_CLUSTER_OWNER',
  description: 'Allow clusters owned by one of the given claims',
  resourceRef: clusterResourceRef,
  paramsSchema: listParameter(
    'claims',
    'Entity references of groups and users',
  ),
  apply: ({ owner }, { claims }) =>
    claims.some(each => each.toLowerCase() === owner),
  toQuery: params => params,
});

export const clusterRules = [hasClusterName, isClusterOwner];

const { conditions, createConditionalDecision } = createConditionExports({
  resourceRef: clusterResourceRef,
  rules: { hasClusterName, isClusterOwner },
});

/**
 * Conditions on clusters, for a permission policy.
 *
 * @public
 */
export const clusterHealthConditions = conditions;

/**
 * Makes a policy's decision out of {@link clusterHealthConditions}.
 *
 * @public
 */
export const createClusterHealthConditionalDecision = createConditionalDecision;
