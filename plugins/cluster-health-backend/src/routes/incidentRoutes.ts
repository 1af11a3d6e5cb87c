import { Context } from '../context/Context';
import { periodOf } from '../reading/periodOf';
import { ApiRouter } from '../schema/createApiRouter';
import { Audited } from './auditing';

export function incidentRoutes(
  router: ApiRouter,
  { authorizer, history, signal }: Context,
  audited: Audited,
): void {
  router.get('/incidents', async (request, response) => {
    const access = await authorizer.forRequest(request);
    const { query } = request;
    response.json(
      await history.search(access, { ...query, ...periodOf(query) }),
    );
  });

  router.get('/incidents/:id', async (request, response) => {
    const access = await authorizer.forRequest(request);
    response.json(await history.incident(access, request.params.id));
  });

  router.post('/incidents/:id/notes', async (request, response) => {
    const note = await audited(request, 'note', 'create', access =>
      history.addNote(access, request.params.id, request.body.comment),
    );
    signal.changed();
    response.status(201).json(note);
  });
}
