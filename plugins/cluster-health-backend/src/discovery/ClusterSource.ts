import { ExampleAccess } from '@cluster-health/backstage-plugin-cluster-health-node';
import { ClusterConnection } from '@cluster-health/engine';
import { ClusterInfo } from '../database/StoredCluster';

export type ClusterAccess =
  | {
      type: 'live';
      connection: ClusterConnection;
      /** Changes when the credentials do, which cannot be told from a function. */
      revision?: string;
    }
  | ExampleAccess
  | { type: 'push' }
  | { type: 'none'; reason: string };

export interface FoundCluster {
  name: string;
  info: ClusterInfo;
  access: ClusterAccess;
  /** The API server itself, where the source knows it: for use with other credentials. */
  endpoint?: ClusterConnection;
}

export interface ClusterSource {
  id: string;
  /** Where its clusters are declared, for a message. */
  label: string;
  /** It is the portal's own config, so a cluster that it stops listing was taken out on purpose. */
  isConfig?: boolean;
  list(): Promise<FoundCluster[]>;
}
