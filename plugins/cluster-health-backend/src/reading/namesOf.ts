import { StoredCluster } from '../database/StoredCluster';

/** What a cluster is searched by. Most owners are in `group:default/`, which tells nothing. */
export function namesOf({ name, info }: StoredCluster): (string | undefined)[] {
  const owner = info.owner?.replace(/^[^:/]+:(default\/)?/, '');
  return [name, info.title, info.environment, owner];
}
