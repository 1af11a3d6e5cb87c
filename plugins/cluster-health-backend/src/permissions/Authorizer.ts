import {
  BackstageCredentials,
  HttpAuthService,
  PermissionsRegistryService,
  PermissionsService,
} from '@backstage/backend-plugin-api';
import {
  AuthorizeResult,
  PolicyDecision,
} from '@backstage/plugin-permission-common';
import { createConditionAuthorizer } from '@backstage/plugin-permission-node';
import {
  clusterHealthDiagnosePermission,
  clusterHealthPermissions,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterQueries } from '../database/ClusterQueries';
import { ApiRequest } from '../schema/createApiRouter';
import { Access, PERMISSIONS, toClusterResource } from './Access';
import { ClusterResource, clusterResourceRef, clusterRules } from './rules';

interface Options {
  httpAuth: HttpAuthService;
  permissions: PermissionsService;
  permissionsRegistry: PermissionsRegistryService;
  clusters: ClusterQueries;
}

/** Asks the portal's permission policy what a caller may do. */
export class Authorizer {
  /** Registers the plugin's permissions and rules. */
  static create(options: Options): Authorizer {
    const { permissionsRegistry: registry, clusters } = options;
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
    return new Authorizer(options, createConditionAuthorizer(ruleset));
  }

  private constructor(
    private readonly options: Options,
    private readonly applies: (
      decision: PolicyDecision,
      cluster: ClusterResource,
    ) => boolean,
  ) {}

  /** Refuses a request that is from neither a user nor a service. */
  credentialsOf(request: ApiRequest): Promise<BackstageCredentials> {
    return this.options.httpAuth.credentials(request, {
      allow: ['user', 'service'],
    });
  }

  async forRequest(request: ApiRequest): Promise<Access> {
    return this.forCredentials(await this.credentialsOf(request));
  }

  async forCredentials(credentials: BackstageCredentials): Promise<Access> {
    const [summary, details, logs, silence] =
      await this.options.permissions.authorizeConditional(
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
    const [{ result }] = await this.options.permissions.authorize(
      [{ permission: clusterHealthDiagnosePermission }],
      { credentials },
    );
    return result === AuthorizeResult.ALLOW;
  }
}
