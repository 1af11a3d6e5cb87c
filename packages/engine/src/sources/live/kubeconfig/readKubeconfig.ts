import type { Context } from '@kubernetes/client-node';
import { createHash } from 'node:crypto';
import { listed } from '../../../core/prose';
import { KubeconfigContext } from '../connection/ClusterConnection';
import { Kubeconfig, loadKubeconfig } from './loadKubeconfig';
import { userCredentials } from './userCredentials';

/** An OIDC login's tokens are read anew on each use, so that their renewal restarts no watch. */
const NO_REVISION = ['file', 'id-token', 'refresh-token'];

/** A context that is incomplete fails when it is used, so that it costs the others nothing. */
function toContext(config: Kubeconfig, context: Context): KubeconfigContext {
  const cluster = config.clusters.find(each => each.name === context.cluster);
  const user = config.users.find(each => each.name === context.user);
  const lacks = (what: string) =>
    new Error(
      `the context ${context.name} names ${what}, which ${config.source} does not define.`,
    );
  return {
    name: context.name,
    revision: createHash('sha256')
      .update(
        JSON.stringify([cluster, user], (key, value) =>
          NO_REVISION.includes(key) ? undefined : value,
        ),
      )
      .digest('hex'),
    connection: {
      server: cluster?.server ?? '',
      caData: cluster?.caData,
      caFile: cluster?.caFile,
      skipTLSVerify: cluster?.skipTLSVerify,
      tlsServerName: cluster?.tlsServerName,
      proxyUrl: cluster?.proxyUrl,
      headers: user?.impersonation,
      async credentials() {
        if (!cluster) throw lacks(`the cluster ${context.cluster}`);
        if (context.user && !user) throw lacks(`the user ${context.user}`);
        return user ? userCredentials(user, cluster) : {};
      },
    },
  };
}

async function loadWithContexts(file?: string): Promise<Kubeconfig> {
  const config = await loadKubeconfig(file);
  if (!config.contexts.length)
    throw new Error(`The kubeconfig ${config.source} has no contexts.`);
  return config;
}

/**
 * Every context of a kubeconfig. Without `file`, reads the files in
 * KUBECONFIG, or else `~/.kube/config`.
 *
 * @public
 */
export async function readKubeconfig(
  file?: string,
): Promise<KubeconfigContext[]> {
  const config = await loadWithContexts(file);
  return config.contexts.map(context => toContext(config, context));
}

/**
 * One context of a kubeconfig: by default, the current one.
 *
 * @public
 */
export async function readKubeconfigContext(
  file?: string,
  name?: string,
): Promise<KubeconfigContext> {
  const config = await loadWithContexts(file);
  const names = config.contexts.map(each => each.name);
  const wanted =
    name ||
    config.currentContext ||
    (names.length === 1 ? names[0] : undefined);
  const context = config.contexts.find(each => each.name === wanted);
  if (!context) {
    const problem = wanted
      ? `no context named ${wanted}`
      : 'no current context';
    throw new Error(
      `The kubeconfig ${config.source} has ${problem}. Choose from ${listed(names, 10)}.`,
    );
  }
  return toContext(config, context);
}
