import { stringify } from 'yaml';

export interface ContextSpec {
  name: string;
  server: string;
  caData?: string;
  /** Further fields of the kubeconfig's cluster, such as `proxy-url`. */
  cluster?: Record<string, unknown>;
  user: Record<string, unknown>;
}

/** The text of a kubeconfig. The first context is the current one. */
export function kubeconfigOf(...contexts: ContextSpec[]): string {
  return stringify({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': contexts[0].name,
    contexts: contexts.map(({ name }) => ({
      name,
      context: { cluster: name, user: name },
    })),
    clusters: contexts.map(({ name, server, caData, cluster }) => ({
      name,
      cluster: { server, 'certificate-authority-data': caData, ...cluster },
    })),
    users: contexts.map(({ name, user }) => ({ name, user })),
  });
}
