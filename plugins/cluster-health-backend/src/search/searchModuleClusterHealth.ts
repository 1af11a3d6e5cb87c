import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { searchIndexRegistryExtensionPoint } from '@backstage/plugin-search-backend-node/alpha';
import { clusterHealthSummaryReadPermission } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Readable } from 'node:stream';
import { callPlugin } from '../services/callPlugin';
import { MINUTE } from '../util/time';
import { fleetDocuments, Read, runbookDocuments } from './documents';

const COLLATORS = [
  { type: 'cluster-health', documents: fleetDocuments, minutes: 1 },
  { type: 'cluster-health-runbooks', documents: runbookDocuments, minutes: 30 },
];

/**
 * Lets Backstage's search find clusters, open incidents and runbooks, for those who may see them.
 *
 * @public
 */
export const searchModuleClusterHealth = createBackendModule({
  pluginId: 'search',
  moduleId: 'cluster-health',
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        discovery: coreServices.discovery,
        index: searchIndexRegistryExtensionPoint,
        scheduler: coreServices.scheduler,
      },
      async init({ index, scheduler, ...services }) {
        const read: Read = path =>
          callPlugin(services, path, AbortSignal.timeout(MINUTE));
        for (const { type, documents, minutes } of COLLATORS) {
          index.addCollator({
            schedule: scheduler.createScheduledTaskRunner({
              frequency: { minutes },
              initialDelay: { seconds: 15 },
              timeout: { minutes: 5 },
            }),
            factory: {
              type,
              visibilityPermission: clusterHealthSummaryReadPermission,
              getCollator: async () => Readable.from(documents(read)),
            },
          });
        }
      },
    });
  },
});
