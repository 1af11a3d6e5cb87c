/**
 * A cluster to watch through its API server.
 *
 * @public
 */
export interface ServerAccess {
  type: 'server';
  url: string;
  /** Base64 of the PEM certificates that sign the server's. */
  caData?: string;
  /** Gives a bearer token. It is called each minute, and when the cluster refuses one. */
  getToken(): Promise<string>;
}

/**
 * A cluster that is judged once from a file's text, and labelled as an example.
 *
 * @public
 */
export interface ExampleAccess {
  type: 'example';
  /** The output of `kubectl get -o yaml` or `-o json`. */
  dump: string;
}

/** @public */
export interface SuppliedCluster {
  name: string;
  title?: string;
  /** The entity reference of a group or user. */
  owner?: string;
  environment?: string;
  consoleUrl?: string;
  access: ServerAccess | ExampleAccess;
}

/**
 * A source of clusters, such as an inventory service.
 *
 * @public
 */
export interface ClusterSupplier {
  /** Names the supplier in logs and in the database. */
  id: string;
  /** Called twice a minute on every replica. When it rejects or takes over a minute, its last answer stands. */
  getClusters(): Promise<SuppliedCluster[]>;
}
