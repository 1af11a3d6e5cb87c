import { AuditorService } from '@backstage/backend-plugin-api';
import { JsonObject } from '@backstage/types';
import { Access } from '../permissions/Access';
import { Authorizer } from '../permissions/Authorizer';
import { ApiRequest } from '../schema/createApiRouter';

type Audited = <T extends object | void>(
  request: ApiRequest,
  eventId: 'silence' | 'acknowledgement' | 'note',
  actionType: 'create' | 'delete',
  change: (access: Access) => Promise<T>,
) => Promise<T>;

/** Tells the auditor of a change, whether it is made or refused. */
export function auditing(
  authorizer: Authorizer,
  auditor: AuditorService,
): Audited {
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
