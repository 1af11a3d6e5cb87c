import {
  BackstageCredentials,
  BackstageServicePrincipal,
  BackstageUserPrincipal,
} from '@backstage/backend-plugin-api';
import { NotAllowedError, NotFoundError } from '@backstage/errors';
import {
  AuthorizeResult,
  PolicyDecision,
} from '@backstage/plugin-permission-common';
import {
  clusterHealthDetailsReadPermission,
  clusterHealthLogsReadPermission,
  clusterHealthSilencePermission,
  clusterHealthSummaryReadPermission,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { StoredCluster } from '../database/StoredCluster';
import { ClusterResource } from './rules';

export const PERMISSIONS = {
  summary: clusterHealthSummaryReadPermission,
  details: clusterHealthDetailsReadPermission,
  logs: clusterHealthLogsReadPermission,
  silence: clusterHealthSilencePermission,
};

export type Right = keyof typeof PERMISSIONS;

/** Each right builds on others: nobody reads the details of a cluster that they may not see. */
const NEEDS: Record<Right, Right[]> = {
  summary: ['summary'],
  details: ['summary', 'details'],
  logs: ['summary', 'details', 'logs'],
  silence: ['summary', 'silence'],
};

export type Applies = (
  decision: PolicyDecision,
  to: ClusterResource,
) => boolean;

type Guarded = Pick<StoredCluster, 'name' | 'info'>;

export function toClusterResource({ name, info }: Guarded): ClusterResource {
  return { name, owner: info.owner };
}

function refusal(right: Right): NotAllowedError {
  return new NotAllowedError(
    `This needs the permission ${PERMISSIONS[right].name}`,
  );
}

/** What the caller of one request may do, cluster by cluster. */
export class Access {
  constructor(
    readonly credentials: BackstageCredentials,
    private readonly decisions: Record<Right, PolicyDecision>,
    private readonly applies: Applies,
  ) {}

  /** The user's entity reference, or the service's subject. */
  get actor(): string {
    const principal = this.credentials.principal as
      BackstageUserPrincipal | BackstageServicePrincipal;
    return principal.type === 'user'
      ? principal.userEntityRef
      : principal.subject;
  }

  may(right: Right, cluster: Guarded): boolean {
    const resource = toClusterResource(cluster);
    return NEEDS[right].every(each =>
      this.applies(this.decisions[each], resource),
    );
  }

  /** Without conditions: on every cluster, even one that is added later. */
  mayEverywhere(right: Right): boolean {
    return NEEDS[right].every(
      each => this.decisions[each].result === AuthorizeResult.ALLOW,
    );
  }

  maySomewhere(right: Right): boolean {
    return this.denied(right) === undefined;
  }

  /** Refuses a caller who has the right on no cluster at all. */
  requireSomewhere(right: Right): void {
    const denied = this.denied(right);
    if (denied) throw refusal(denied);
  }

  /** A cluster that the caller may not see gets the very answer of one that does not exist. */
  require<T extends Guarded>(
    right: Right,
    cluster: T | undefined,
    notFound: string,
  ): T {
    this.requireSomewhere('summary');
    if (!cluster || !this.may('summary', cluster))
      throw new NotFoundError(notFound);
    if (!this.may(right, cluster)) throw refusal(right);
    return cluster;
  }

  private denied(right: Right): Right | undefined {
    return NEEDS[right].find(
      each => this.decisions[each].result === AuthorizeResult.DENY,
    );
  }
}
