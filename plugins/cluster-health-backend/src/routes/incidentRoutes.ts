import { AuditorService } from '@backstage/backend-plugin-api';
import { Context } from '../context/Context';
import { ApiRouter } from '../schema/createApiRouter';
import { auditing } from './auditing';
import { periodOf } from './periodOf';

export function incidentRoutes(
  router: ApiRouter,
  { authorizer, history, signal }: Context,
  auditor: AuditorService,
): void {
  const audited = auditing(authorizer, auditor);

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
