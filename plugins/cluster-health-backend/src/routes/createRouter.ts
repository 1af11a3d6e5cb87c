import { AuditorService } from '@backstage/backend-plugin-api';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { Router } from 'express';
import { Context } from '../context/Context';
import { createApiRouter } from '../schema/createApiRouter';
import { clusterRoutes } from './clusterRoutes';
import { diagnoseRoutes } from './diagnoseRoutes';
import { entityRoutes } from './entityRoutes';
import { fleetRoutes } from './fleetRoutes';
import { incidentRoutes } from './incidentRoutes';
import { runbookRoutes } from './runbookRoutes';
import { silenceRoutes } from './silenceRoutes';

export function createRouter(
  context: Context,
  { auditor, catalog }: { auditor: AuditorService; catalog: CatalogService },
): Router {
  const router = createApiRouter();
  clusterRoutes(router, context);
  incidentRoutes(router, context, auditor);
  fleetRoutes(router, context);
  runbookRoutes(router, context);
  diagnoseRoutes(router, context);
  silenceRoutes(router, context, auditor);
  entityRoutes(router, context, catalog);
  return router;
}
