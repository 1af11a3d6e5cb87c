import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import {
  ANNOTATION_LOCATION,
  ANNOTATION_ORIGIN_LOCATION,
  Entity,
} from '@backstage/catalog-model';
import { catalogProcessingExtensionPoint } from '@backstage/plugin-catalog-node';
import { ANNOTATION_CLUSTERS } from '@cluster-health/backstage-plugin-cluster-health-common';
import { configuredClusterNames, hasRealClusters } from './configuredClusters';
import { readExampleEntities } from './readExample';

const LOCATION = 'demo:catalog';

function clusterEntities(clusters: readonly string[]): Entity[] {
  const taken = new Set<string>();
  return clusters.map((cluster, index) => {
    const words = cluster
      .toLowerCase()
      .slice(-56)
      .match(/[a-z\d]+/g) ?? ['cluster'];
    const plain = /^[a-z\d]([\w.-]{0,61}[a-z\d])?$/i.test(cluster)
      ? cluster
      : words.join('-');
    const name = taken.has(plain.toLowerCase())
      ? `${words.join('-')}-${index}`
      : plain;
    taken.add(name.toLowerCase());
    return {
      apiVersion: 'backstage.io/v1alpha1',
      kind: 'Resource',
      metadata: {
        name,
        title: cluster,
        annotations: { [ANNOTATION_CLUSTERS]: cluster },
      },
      spec: { type: 'kubernetes-cluster', owner: 'platform' },
    };
  });
}

function located(entity: Entity): { entity: Entity } {
  const annotations = {
    ...entity.metadata.annotations,
    [ANNOTATION_LOCATION]: LOCATION,
    [ANNOTATION_ORIGIN_LOCATION]: LOCATION,
  };
  return {
    entity: { ...entity, metadata: { ...entity.metadata, annotations } },
  };
}

/** The demo's teams, and an entity for each real cluster or else the example fleet's. */
export const demoCatalogModule = createBackendModule({
  pluginId: 'catalog',
  moduleId: 'demo',
  register(env) {
    env.registerInit({
      deps: {
        config: coreServices.rootConfig,
        catalog: catalogProcessingExtensionPoint,
      },
      async init({ config, catalog }) {
        const entities = [
          ...readExampleEntities('catalog/org.yaml'),
          ...(hasRealClusters(config)
            ? clusterEntities(configuredClusterNames(config))
            : readExampleEntities('catalog/fleet.yaml')),
        ];
        catalog.addEntityProvider({
          getProviderName: () => 'demo',
          // Without a location key, these give way to a user's own entities of the same name.
          connect: connection =>
            connection.applyMutation({
              type: 'full',
              entities: entities.map(located),
            }),
        });
      },
    });
  },
});
