/**
 * What proves to a cluster who is asking.
 *
 * @public
 */
export interface ClusterCredentials {
  /** A bearer token. */
  token?: string;
  /** A client certificate and its key, in PEM. */
  cert?: string;
  key?: string;
  /** Further headers that are as secret as a token. */
  headers?: Record<string, string>;
  /** When they stop working, in ms. Without it they are asked for again each minute. */
  expiresAt?: number;
}

/**
 * How to reach one cluster's API server.
 *
 * @public
 */
export interface ClusterConnection {
  /** An `https:` or `http:` URL, which may have a path. */
  server: string;
  /** The authorities to trust: PEM, or PEM in base64. */
  caData?: string;
  /** Read again for each new connection. */
  caFile?: string;
  skipTLSVerify?: boolean;
  tlsServerName?: string;
  /** An `http:`, `https:` or `socks5:` proxy. By default, an `https:` server is reached as HTTPS_PROXY and NO_PROXY say. */
  proxyUrl?: string;
  /** Sent with every request: a list, as one header for each item. */
  headers?: Record<string, string | string[]>;
  /**
   * A proxy in between sends a watch's headers only with its first change, as
   * that of Backstage's Kubernetes plugin does.
   */
  holdsBackWatchHeaders?: boolean;
  /** Called again when its last answer runs out or is refused. */
  credentials?(): Promise<ClusterCredentials>;
}

/**
 * A context of a kubeconfig.
 *
 * @public
 */
export interface KubeconfigContext {
  name: string;
  connection: ClusterConnection;
  /** A digest that changes when the context's cluster or user does. */
  revision: string;
}
