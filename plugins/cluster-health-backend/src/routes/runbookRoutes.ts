import { InputError } from '@backstage/errors';
import { Context } from '../context/Context';
import { ApiRouter } from '../schema/createApiRouter';

const VALUE_PREFIX = 'value.';

/** OpenAPI cannot describe parameters by a prefix, so these are not validated before. */
function valuesOf(query: object): Record<string, string> {
  return Object.fromEntries(
    Object.entries(query)
      .filter(([key]) => key.startsWith(VALUE_PREFIX))
      .map(([key, value]) => {
        if (typeof value === 'string')
          return [key.slice(VALUE_PREFIX.length), value];
        throw new InputError(
          `The query parameter '${key}' must be given once, as text`,
        );
      }),
  );
}

export function runbookRoutes(
  router: ApiRouter,
  { authorizer, runbooks }: Context,
): void {
  router.get('/runbooks', async (request, response) => {
    response.json(await runbooks.list(await authorizer.forRequest(request)));
  });

  router.get('/runbooks/:id', async (request, response) => {
    const access = await authorizer.forRequest(request);
    const fill = {
      incident: request.query.incident,
      values: valuesOf(request.query),
    };
    response.json(await runbooks.runbook(access, request.params.id, fill));
  });
}
