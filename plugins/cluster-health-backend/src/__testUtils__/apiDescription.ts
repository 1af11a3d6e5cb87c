import Ajv from 'ajv/dist/2020';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse } from 'yaml';

export const apiDescription = parse(
  readFileSync(resolve(__dirname, '../../openapi.yaml'), 'utf8'),
);

const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema(
  apiDescription,
  'api',
);

/** Throws unless openapi.yaml describes the route, and this answer to it. */
export function checkAnswer(method, url, { status, body }) {
  const [path] = url.split('?');
  if (path.startsWith('/.well-known/')) return;
  const route = Object.keys(apiDescription.paths).find(each =>
    new RegExp(`^${each.replace(/\{\w+\}/g, '[^/]+')}$`).test(path),
  );
  const answer =
    apiDescription.paths[route]?.[method]?.responses[
      status < 400 ? status : 'default'
    ];
  if (!answer)
    throw new Error(
      `openapi.yaml lacks ${method} ${path} with status ${status}`,
    );
  if (status === 204) return;

  const pointer =
    answer.$ref ??
    `#/paths/${encodeURIComponent(route.replaceAll('/', '~1'))}/${method}/responses/${status}`;
  const validate = ajv.getSchema(
    `api${pointer}/content/application~1json/schema`,
  );
  if (!validate(body)) {
    throw new Error(
      `${method} ${path} does not fit openapi.yaml: ${ajv.errorsText(validate.errors)}`,
    );
  }
}
