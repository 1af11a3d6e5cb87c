import { InputError } from '@backstage/errors';
import { Request, Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { Context } from '../Context';
import { DAY } from '../util/time';
import { textQuery, timeQuery } from './query';

function wantsSummary(request: Request): boolean {
  const view = textQuery(request, 'view');
  if (view === undefined || view === 'summary') return view === 'summary';
  throw new InputError(
    "The query parameter 'view' must be 'summary', or be left out",
  );
}

export function clusterRoutes({
  authorizer,
  reports,
  history,
}: Context): Router {
  const router = PromiseRouter();

  router.get('/clusters', async (request, response) => {
    const access = await authorizer.forRequest(request);
    const clusters = wantsSummary(request)
      ? reports.summaries(access)
      : reports.reports(access);
    response.json({ clusters: await clusters });
  });

  router.get('/clusters/:name', async (request, response) => {
    const access = await authorizer.forRequest(request);
    const { name } = request.params;
    response.json(
      await (wantsSummary(request)
        ? reports.summary(access, name)
        : reports.report(access, name)),
    );
  });

  router.get('/clusters/:name/objects', async (request, response) => {
    const access = await authorizer.forRequest(request);
    response.json(await reports.objects(access, request.params.name));
  });

  router.get('/clusters/:name/timeline', async (request, response) => {
    const access = await authorizer.forRequest(request);
    const cluster = await reports.authorized(
      access,
      'summary',
      request.params.name,
    );
    const to = timeQuery(request, 'to') ?? Date.now();
    const from = timeQuery(request, 'from') ?? to - DAY;
    if (from > to)
      throw new InputError("The query parameter 'from' must not be after 'to'");
    response.json(await history.timeline(access, cluster, { from, to }));
  });

  router.get('/incidents/:id', async (request, response) => {
    const access = await authorizer.forRequest(request);
    response.json(await history.incident(access, request.params.id));
  });

  return router;
}
