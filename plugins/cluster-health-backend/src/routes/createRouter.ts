import { AuditorService } from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { Router } from 'express';
import { Context } from '../Context';
import { clusterRoutes } from './clusterRoutes';
import { diagnoseRoutes } from './diagnoseRoutes';
import { entityRoutes } from './entityRoutes';
import { fleetRoutes } from './fleetRoutes';
import { runbookRoutes } from './runbookRoutes';
import { silenceRoutes } from './silenceRoutes';

export function createRouter(
  context: Context,
  { auditor, catalog }: { auditor: AuditorService; catalog: CatalogService },
): Router {
  return Router().use(
    (request, _, next) => {
      // PostgreSQL would answer such a name with an error of its own.
      const refused = request.url.includes('%00');
      next(
        refused
          ? new InputError('The URL must not hold a NUL character')
          : undefined,
      );
    },
    clusterRoutes(context),
    fleetRoutes(context),
    runbookRoutes(context),
    diagnoseRoutes(context),
    silenceRoutes(context, auditor),
    entityRoutes(context, catalog),
  );
}
