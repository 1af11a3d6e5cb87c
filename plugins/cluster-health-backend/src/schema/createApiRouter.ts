import {
  createValidatedOpenApiRouterFromGeneratedEndpointMap,
  TypedRouter,
} from '@backstage/backend-openapi-utils';
import {
  HttpAuthService,
  resolvePackagePath,
} from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import { workQueue } from '@cluster-health/engine';
import { json, RequestHandler, Router } from 'express';
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';
import { PACKAGE_NAME } from '../util/packageName';
import { Endpoints } from './Endpoints';
import { rewordRefusal } from './rewordRefusal';

export type ApiRouter = TypedRouter<Endpoints>;

/** A request to any of the routes. */
export type ApiRequest = Parameters<HttpAuthService['credentials']>[0];

/** Somebody is waiting for the answer, so it goes before the clusters' work. An upload takes too long for that. */
const goFirst: RequestHandler = ({ path }, response, next) => {
  if (path !== '/diagnose') response.once('close', workQueue.giveWay());
  next();
};

// PostgreSQL would answer such a name with an error of its own.
const refuseNul: RequestHandler = (request, _, next) =>
  next(
    request.url.includes('%00')
      ? new InputError('The URL must not hold a NUL character')
      : undefined,
  );

// Space around a comment is not kept, so it does not count towards the limit.
const trimComment: RequestHandler = ({ body }, _, next) => {
  if (typeof body?.comment === 'string') body.comment = body.comment.trim();
  next();
};

/** ISO 8601 with a zone. Unlike RFC 3339, it lets the seconds be left out. */
const time = z.string().datetime({ offset: true });

/** A router whose handlers see only requests that fit openapi.yaml. */
export function createApiRouter(): ApiRouter {
  const description = parse(
    readFileSync(resolvePackagePath(PACKAGE_NAME, 'openapi.yaml'), 'utf8'),
  );
  // Express answers HEAD with the handler of GET.
  for (const path of Object.values<Record<string, object>>(description.paths))
    if (path.get) path.head = { ...path.get, operationId: undefined };
  const readJson = [json({ limit: '32kb' }), trimComment];
  const router =
    createValidatedOpenApiRouterFromGeneratedEndpointMap<Endpoints>(
      // The validator sees paths without the plugin's prefix.
      { ...description, servers: [{ url: '/' }] },
      {
        middleware: [
          goFirst,
          refuseNul,
          // Not on every path: an upload is streamed, whatever its type.
          Router()
            .post(['/silences', '/incidents/:id/notes'], readJson)
            .put('/incidents/:id/acknowledgement', readJson),
        ],
        validatorOptions: {
          validateRequests: { allowUnknownQueryParameters: true },
          formats: {
            'date-time': (text: string) => time.safeParse(text).success,
          },
          validateSecurity: false,
          fileUploader: false,
        },
      },
    );
  router.use(rewordRefusal);
  return router;
}
