import { Context } from '../context/Context';
import { Acknowledgements } from '../onCall/Acknowledgements';
import { Silences } from '../onCall/Silences';
import { ApiRouter } from '../schema/createApiRouter';
import { Audited } from './auditing';

export function silenceRoutes(
  router: ApiRouter,
  context: Context,
  audited: Audited,
): void {
  const silences = new Silences(context);
  const acknowledgements = new Acknowledgements(context);

  router.get('/silences', async (request, response) => {
    const access = await context.authorizer.forRequest(request);
    response.json(await silences.list(access));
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
      acknowledgements.withdraw(
        access,
        request.params.id,
        request.query.holder,
      ),
    );
    response.status(204).end();
  });
}
