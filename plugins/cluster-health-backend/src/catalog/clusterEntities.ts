import {
  ANNOTATION_LOCATION,
  ANNOTATION_ORIGIN_LOCATION,
  Entity,
} from '@backstage/catalog-model';
import {
  ANNOTATION_CLUSTERS,
  ClusterStatus,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { createHash } from 'node:crypto';

export const LOCATION = 'cluster-health:clusters';

/** A valid entity name that is this cluster's alone, whatever it is called. */
export function derivedName(cluster: string): string {
  const words =
    cluster
      .toLowerCase()
      .slice(-50)
      .match(/[a-z\d]+/g) ?? [];
  return [
    ...words,
    createHash('sha256').update(cluster).digest('hex').slice(0, 8),
  ].join('-');
}

/** The catalog ignores case, so only a lower-case name is sure to be one cluster's alone. */
function entityName(cluster: string, taken: (name: string) => boolean): string {
  const lowerCase = cluster.toLowerCase();
  const valid = /^[a-z\d]([\w.-]{0,61}[a-z\d])?$/.test(lowerCase);
  if (valid && (cluster === lowerCase || !taken(lowerCase))) return lowerCase;
  return derivedName(cluster);
}

/** A Resource for each cluster. It holds no address, credential or health: all who read the catalog see it. */
export function clusterEntities(
  clusters: readonly Pick<ClusterStatus, 'name' | 'title'>[],
  ownerOf: (cluster: string) => string,
): Entity[] {
  const lowerCaseNames = clusters.map(each => each.name.toLowerCase());
  const taken = (name: string) =>
    lowerCaseNames.indexOf(name) !== lowerCaseNames.lastIndexOf(name);
  return clusters.map(({ name, title = name }) => ({
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Resource',
    metadata: {
      name: entityName(name, taken),
      title,
      annotations: {
        [ANNOTATION_CLUSTERS]: name,
        [ANNOTATION_LOCATION]: LOCATION,
        [ANNOTATION_ORIGIN_LOCATION]: LOCATION,
      },
    },
    spec: { type: 'kubernetes-cluster', owner: ownerOf(name) },
  }));
}
