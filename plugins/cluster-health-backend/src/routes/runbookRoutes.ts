import { Request, Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { Context } from '../Context';
import { textQuery } from './query';

const VALUE_PREFIX = 'value.';

function valuesOf(request: Request): Record<string, string> {
  return Object.fromEntries(
    Object.keys(request.query)
      .filter(key => key.startsWith(VALUE_PREFIX))
      .map(key => [
        key.slice(VALUE_PREFIX.length),
        textQuery(request, key) ?? '',
      ]),
  );
}

export function runbookRoutes({ authorizer, runbooks }: Context): Router {
  const router = PromiseRouter();

  router.get('/runbooks', async (request, response) => {
    response.json(await runbooks.list(await authorizer.forRequest(request)));
  });

  router.get('/runbooks/:id', async (request, response) => {
    const access = await authorizer.forRequest(request);
    const fill = {
      incident: textQuery(request, 'incident'),
      values: valuesOf(request),
    };
    response.json(await runbooks.runbook(access, request.params.id, fill));
  });

  return router;
}
