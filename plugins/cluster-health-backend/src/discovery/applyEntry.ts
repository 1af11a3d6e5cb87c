import { ClusterEntry } from '../config/LiveSettings';
import { ClusterAccess, FoundCluster } from './ClusterSource';
import { tokenAccess } from './tokenAccess';

function accessOf(
  entry: ClusterEntry,
  found: FoundCluster | undefined,
): ClusterAccess {
  if (entry.pushSubject) return { type: 'push' };
  const {
    url,
    serviceAccountToken: token,
    serviceAccountTokenFile: file,
  } = entry;
  if (token?.trim() === '' && !file) {
    const reason =
      'Not monitored: there is no token, since the serviceAccountToken in clusterHealth.clusters is empty. If it comes from an environment variable, check that it is set.';
    return { type: 'none', reason };
  }
  if (found && !url && !token && !file) return found.access;

  // What was found for one address, credentials above all, is never used for another.
  const located = url ? { server: url } : found?.endpoint;
  if (!located) {
    const reason = found
      ? "Not monitored: the cluster's source does not give its address. Add its url to its entry in clusterHealth.clusters."
      : 'Not monitored: clusterHealth.clusters names this cluster, but no source lists it. Correct the name, or give the entry a url.';
    return { type: 'none', reason };
  }
  const { caData, caFile, skipTLSVerify = located.skipTLSVerify } = entry;
  const endpoint = {
    ...located,
    ...((caData || caFile) && { caData, caFile }),
    skipTLSVerify,
  };
  if (token) return tokenAccess(endpoint, { token });
  return file
    ? tokenAccess(endpoint, { file })
    : { type: 'live', connection: endpoint };
}

/** Lays an entry of `clusterHealth.clusters` over what a source found under its name, if anything. */
export function applyEntry(
  entry: ClusterEntry,
  found: FoundCluster | undefined,
): FoundCluster {
  const base = found?.info ?? {};
  const {
    title = base.title,
    owner = base.owner,
    environment = base.environment,
    consoleUrl = base.consoleUrl,
    entityRef,
  } = entry;
  return {
    name: entry.name,
    info: { ...base, title, owner, environment, consoleUrl, entityRef },
    access: accessOf(entry, found),
  };
}
