import { AuditorService } from '@backstage/backend-plugin-api';
import { JsonObject } from '@backstage/types';
import { Context } from '../Context';
import { ApiRequest, ApiRouter } from '../schema/createApiRouter';
import { Access } from '../permissions/Access';
import { Acknowledgements } from '../silences/Acknowledgements';
import { Silences } from '../silences/Silences';

export function silenceRoutes(
  router: ApiRouter,
  context: Context,
  auditor: AuditorService,
): void {
  const silences = new Silences(context);
  const acknowledgements = new Acknowledgements(context);

  /** Tells the auditor of a change, whether it is made or refused. */
  async function audited<T extends object | void>(
    request: ApiRequest,
    eventId: 'silence' | 'acknowledgement',
    actionType: 'create' | 'delete',
    change: (access: Access) => Promise<T>,
  ): Promise<T> {
    const access = await context.authorizer.forRequest(request);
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
  }

  router.get('/silences', async (request, response) => {
    const access = await context.authorizer.forRequest(request);
    response.json({ silences: await silences.list(access) });
  });

  router.post('/silences', async (request, response) => {
    const silence = await audited(request, 'silence', 'create', access =>
      silences.add(access, request.body),
    );
    response.status(201).json(silence);
  });

  router.delete('/silences/:id', async (request, response) => {
    await audited(request, 'silence', 'delete', access =>
      silences.end(access, request.params.id),
    );
    response.status(204).end();
  });

  router.put('/incidents/:id/acknowledgement', async (request, response) => {
    response.json(
      await audited(request, 'acknowledgement', 'create', access =>
        acknowledgements.put(access, request.params.id, request.body),
      ),
    );
  });

  router.delete('/incidents/:id/acknowledgement', async (request, response) => {
    await audited(request, 'acknowledgement', 'delete', access =>
      acknowledgements.withdraw(access, request.params.id),
    );
    response.status(204).end();
  });
}
