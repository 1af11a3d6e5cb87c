import {
  createValidatedOpenApiRouterFromGeneratedEndpointMap,
  TypedRouter,
} from '@backstage/backend-openapi-utils';
import {
  HttpAuthService,
  resolvePackagePath,
} from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import { json, RequestHandler, Router } from 'express';
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { PACKAGE_NAME } from '../util/packageName';
import { Endpoints } from './Endpoints';
import { rewordRefusal } from './rewordRefusal';

export type ApiRouter = TypedRouter<Endpoints>;

/** A request to any of the routes. */
export type ApiRequest = Parameters<HttpAuthService['credentials']>[0];

// PostgreSQL would answer such a name with an error of its own.
const refuseNul: RequestHandler = (request, _, next) =>
  next(
    request.url.includes('%00')
      ? new InputError('The URL must not hold a NUL character')
      : undefined,
  );

/** A router whose handlers see only requests that fit openapi.yaml. */
export function createApiRouter(): ApiRouter {
  const description = parse(
    readFileSync(resolvePackagePath(PACKAGE_NAME, 'openapi.yaml'), 'utf8'),
  );
  const router =
    createValidatedOpenApiRouterFromGeneratedEndpointMap<Endpoints>(
      // The validator sees paths without the plugin's prefix.
      { ...description, servers: [{ url: '/' }] },
      {
        middleware: [
          refuseNul,
          // Not on every path: an upload is streamed, whatever its type.
          Router().use(['/silences', '/incidents'], json({ limit: '32kb' })),
        ],
        validatorOptions: {
          validateRequests: { allowUnknownQueryParameters: true },
          ajvFormats: { mode: 'full' },
          validateSecurity: false,
          fileUploader: false,
        },
      },
    );
  router.use(rewordRefusal);
  return router;
}
