import { JsonObject } from '@backstage/types';
import { ErrorRequestHandler } from 'express';
import { Context } from '../context/Context';
import { Access } from '../permissions/Access';
import { ApiRequest, ApiRouter } from '../schema/createApiRouter';

/** The paths at which each event's changes are made. */
const PATHS = {
  silence: '/silences',
  acknowledgement: '/incidents/:id/acknowledgement',
  note: '/incidents/:id/notes',
};

type EventId = keyof typeof PATHS;

export type Audited = <T extends object | void>(
  request: ApiRequest,
  eventId: EventId,
  actionType: 'create' | 'delete',
  change: (access: Access) => Promise<T>,
) => Promise<T>;

/** Tells the auditor of a change, whether it is made or refused. */
export function auditing({ authorizer, auditor }: Context): Audited {
  return async (request, eventId, actionType, change) => {
    const access = await authorizer.forRequest(request);
    const event = await auditor.createEvent({
      eventId,
      severityLevel: 'medium',
      request,
      meta: { actionType, ...request.params },
    });
    try {
      const result = await change(access);
      await event.success({ meta: { ...result } as JsonObject });
      return result;
    } catch (error) {
      await event.fail({ error: error as Error });
      throw error;
    }
  };
}

/** Audits the changes that the validator refuses. Call it before any route is added. */
export function auditMalformed(router: ApiRouter, audited: Audited): void {
  for (const eventId of Object.keys(PATHS) as EventId[]) {
    const refuse: ErrorRequestHandler = (error, request, _, next) => {
      if (!['POST', 'PUT', 'DELETE'].includes(request.method))
        return next(error);
      const actionType = request.method === 'DELETE' ? 'delete' : 'create';
      return audited(request, eventId, actionType, async access => {
        access.requireSomewhere('silence');
        throw error;
      });
    };
    router.use(PATHS[eventId], refuse);
  }
}
