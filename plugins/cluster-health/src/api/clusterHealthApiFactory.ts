import {
  createApiFactory,
  discoveryApiRef,
  fetchApiRef,
  identityApiRef,
} from '@backstage/core-plugin-api';
import { clusterHealthApiRef } from './ClusterHealthApi';
import { ClusterHealthClient } from './ClusterHealthClient';

export const clusterHealthApiFactory = createApiFactory({
  api: clusterHealthApiRef,
  deps: {
    discoveryApi: discoveryApiRef,
    fetchApi: fetchApiRef,
    identityApi: identityApiRef,
  },
  factory: deps => new ClusterHealthClient(deps),
});
