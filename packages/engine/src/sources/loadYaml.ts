import type { LoadOptions, Schema, Type } from 'js-yaml';

type Library = typeof import('js-yaml') & { types: { merge: Type } };

let schema: Schema | undefined;

export function loadYaml(text: string, options?: LoadOptions): unknown {
  const { load, CORE_SCHEMA, types } = require('js-yaml') as Library;
  // The core schema leaves timestamps as the strings that they are in JSON.
  schema ??= CORE_SCHEMA.extend({ implicit: [types.merge] });
  return load(text, { schema, ...options });
}
