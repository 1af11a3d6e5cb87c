import { BackstageCredentials } from '@backstage/backend-plugin-api';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { createConditionAuthorizer } from '@backstage/plugin-permission-node';
import {
  clusterHealthDiagnosePermission,
  clusterHealthPermissions,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterQueries } from '../database/ClusterQueries';
import { ApiRequest } from '../schema/createApiRouter';
import { Services } from '../services/Services';
import { Access, Applies, PERMISSIONS, toClusterResource } from './Access';
import { clusterResourceRef, clusterRules } from './rules';

/** Asks the portal's permission policy what a caller may do. */
export class Authorizer {
  private readonly applies: Applies;

  /** Registers the plugin's permissions and rules. */
  constructor(
    private readonly services: Services & { clusters: ClusterQueries },
  ) {
    const { permissionsRegistry: registry, clusters } = services;
    registry.addResourceType({
      resourceRef: clusterResourceRef,
      permissions: clusterHealthPermissions,
      rules: clusterRules,
      getResources: names =>
        Promise.all(
          names.map(async name => {
            const cluster = await clusters.find(name);
            return cluster && toClusterResource(cluster);
          }),
        ),
    });
    const ruleset = registry.getPermissionRuleset(clusterResourceRef);
    this.applies = createConditionAuthorizer(ruleset);
  }

  /** Refuses a request that is from neither a user nor a service. */
  credentialsOf(request: ApiRequest): Promise<BackstageCredentials> {
    return this.services.httpAuth.credentials(request, {
      allow: ['user', 'service'],
    });
  }

  async forRequest(request: ApiRequest): Promise<Access> {
    return this.forCredentials(await this.credentialsOf(request));
  }

  async forCredentials(credentials: BackstageCredentials): Promise<Access> {
    const [summary, details, logs, silence] =
      await this.services.permissions.authorizeConditional(
        [
          PERMISSIONS.summary,
          PERMISSIONS.details,
          PERMISSIONS.logs,
          PERMISSIONS.silence,
        ].map(permission => ({ permission })),
        { credentials },
      );
    return new Access(
      credentials,
      { summary, details, logs, silence },
      this.applies,
    );
  }

  async mayDiagnose(credentials: BackstageCredentials): Promise<boolean> {
    const [{ result }] = await this.services.permissions.authorize(
      [{ permission: clusterHealthDiagnosePermission }],
      { credentials },
    );
    return result === AuthorizeResult.ALLOW;
  }
}
