import { Context } from '../context/Context';
import { periodOf } from '../reading/periodOf';
import { ApiRouter } from '../schema/createApiRouter';
import { DAY } from '../util/time';

export function clusterRoutes(
  router: ApiRouter,
  { authorizer, reports, history, inMemory }: Context,
): void {
  router.get('/clusters', async (request, response) => {
    const access = await authorizer.forRequest(request);
    response.json(
      request.query.view === 'summary'
        ? {
            clusters: await reports.summaries(access, request.query.search),
            ...(inMemory && { inMemory }),
          }
        : { clusters: await reports.reports(access, request.query.search) },
    );
  });

  router.get('/clusters/:name', async (request, response) => {
    const access = await authorizer.forRequest(request);
    const { name } = request.params;
    response.json(
      await (request.query.view === 'summary'
        ? reports.summary(access, name)
        : reports.report(access, name)),
    );
  });

  router.get('/clusters/:name/objects', async (request, response) => {
    const access = await authorizer.forRequest(request);
    response.json(
      await reports.objects(access, request.params.name, request.query),
    );
  });

  router.get(
    '/clusters/:name/namespaces/:namespace',
    async (request, response) => {
      const access = await authorizer.forRequest(request);
      const { name, namespace } = request.params;
      response.json(await reports.namespace(access, name, namespace));
    },
  );

  router.get('/clusters/:name/timeline', async (request, response) => {
    const access = await authorizer.forRequest(request);
    const cluster = await reports.authorized(
      access,
      'summary',
      request.params.name,
    );
    const period = periodOf(request.query, DAY);
    response.json(await history.timeline(access, cluster, period));
  });

  router.get('/clusters/:name/availability', async (request, response) => {
    const access = await authorizer.forRequest(request);
    const cluster = await reports.authorized(
      access,
      'summary',
      request.params.name,
    );
    response.json(await history.availability(cluster));
  });
}
