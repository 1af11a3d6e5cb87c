import { Router } from 'express';
import { Context } from '../context/Context';
import { admitPushes } from '../push/admitPushes';
import { createApiRouter } from '../schema/createApiRouter';
import { auditing, auditMalformed } from './auditing';
import { clusterRoutes } from './clusterRoutes';
import { diagnoseRoutes } from './diagnoseRoutes';
import { fleetRoutes } from './fleetRoutes';
import { incidentRoutes } from './incidentRoutes';
import { pushRoutes } from './pushRoutes';
import { runbookRoutes } from './runbookRoutes';
import { silenceRoutes } from './silenceRoutes';

export function createRouter(context: Context): Router {
  const router = createApiRouter();
  const audited = auditing(context);
  auditMalformed(router, audited);
  clusterRoutes(router, context);
  incidentRoutes(router, context, audited);
  fleetRoutes(router, context);
  runbookRoutes(router, context);
  diagnoseRoutes(router, context);
  pushRoutes(router, context);
  silenceRoutes(router, context, audited);
  return Router().use(admitPushes(context), router);
}
