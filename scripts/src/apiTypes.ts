import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import openapiTS, { astToString } from 'openapi-typescript';

import { repoRoot } from './repoRoot';

// Backstage's own generator is not used, since it needs Java and a download from Maven Central.

const backend = join(repoRoot, 'plugins/cluster-health-backend');
const target = join(backend, 'src/schema/openapi.generated.ts');
const commonTypes = join(repoRoot, 'plugins/cluster-health-common/src/types');

/** All that the common package exports for the API, but for generic types. */
function commonTypeNames(): string[] {
  const sources = readdirSync(commonTypes).map(name =>
    readFileSync(join(commonTypes, name), 'utf8'),
  );
  return [...sources.join('').matchAll(/^export (?:interface|type) (\w+) /gm)]
    .map(([, name]) => name)
    .sort();
}

/** The path and text of the backend's types that are made from openapi.yaml. */
export async function apiTypes(): Promise<[string, string]> {
  const types = await openapiTS(
    // The generator would take this way of refusing a field for an index signature.
    readFileSync(join(backend, 'openapi.yaml'), 'utf8').replace(
      /^ *additionalProperties: .*NoSuchField.*\n/gm,
      '',
    ),
  );
  const agreements = commonTypeNames().map(
    name =>
      `${name}: Holds<Same<common.${name}, components['schemas']['${name}']>>;`,
  );
  return [
    target,
    `// Generated from openapi.yaml by ./dev generate. Do not edit.
    import type * as common from '@cluster-health/backstage-plugin-cluster-health-common';
    import type { Holds, Same } from './Same';

    ${astToString(types, { formatOptions: { removeComments: true } })}
    /** A line fails to compile when the common package's type differs from openapi.yaml. */
    export interface Agreements { ${agreements.join('\n')} }`,
  ];
}
