import {
  coreServices,
  createBackendFeatureLoader,
} from '@backstage/backend-plugin-api';
import { locatedClusters, locatorsOf } from './configuredClusters';

const SERVER_SIDE_PROVIDERS = ['aws', 'azure', 'googleServiceAccount'];

/** Adds the stock Kubernetes backend, which is slow to load, only if some cluster needs it. */
export const kubernetesLoader = createBackendFeatureLoader({
  deps: { config: coreServices.rootConfig },
  loader({ config }) {
    const needed =
      locatorsOf(config).some(
        locator => locator.getString('type') !== 'config',
      ) ||
      locatedClusters(config).some(cluster =>
        SERVER_SIDE_PROVIDERS.includes(
          cluster.getOptionalString('authProvider') ?? '',
        ),
      );
    return needed ? [import('@backstage/plugin-kubernetes-backend')] : [];
  },
});
