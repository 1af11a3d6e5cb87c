import { InputError, NotAllowedError } from '@backstage/errors';
import { clusterHealthDiagnosePermission } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Context } from '../context/Context';
import { ApiRouter } from '../schema/createApiRouter';
import { Uploads } from '../uploads/Uploads';

const NAME_LIMIT = 255;

export function diagnoseRoutes(router: ApiRouter, context: Context): void {
  const { authorizer } = context;
  const uploads = new Uploads(context);

  async function requirePermission(
    request: Parameters<typeof authorizer.credentialsOf>[0],
  ): Promise<void> {
    if (await authorizer.mayDiagnose(await authorizer.credentialsOf(request)))
      return;
    throw new NotAllowedError(
      `This needs the permission ${clusterHealthDiagnosePermission.name}`,
    );
  }

  router.get('/diagnose/limits', async (request, response) => {
    await requirePermission(request);
    response.json({ maxBytes: uploads.maxBytes });
  });

  router.post('/diagnose', async (request, response) => {
    const gone = new AbortController();
    response.once('close', () =>
      gone.abort(new InputError('The upload was cancelled')),
    );
    await requirePermission(request);
    if (request.is('multipart') || request.readableEnded) {
      throw new InputError(
        'Send the file itself as the body, as application/octet-stream',
      );
    }
    const diagnosis = uploads.diagnose({
      name: request.query.name?.slice(0, NAME_LIMIT) || 'upload',
      body: request,
      declaredBytes: Number(request.headers['content-length'] ?? 0),
      signal: gone.signal,
    });
    // A browser reads no answer until it has sent everything, so the rest is discarded as it comes.
    response.json(await diagnosis.finally(() => request.resume()));
  });
}
