/* eslint-disable @backstage/no-relative-monorepo-imports -- The engine does not export its table of kinds. */

import { INSTALLED_AT, madeAt, uidOf } from './values';

/** What a selector can see of an object. It is cheap to make. */
export interface Identity {
  name: string;
  namespace?: string;
  labels?: Record<string, string>;
  fields?: Record<string, string | undefined>;
}

export interface Body {
  metadata?: Record<string, unknown>;
  [field: string]: unknown;
}

/** Like objects, each made from its number when it is read. */
export interface Series {
  kind: string;
  count: number;
  /** How often each object is written again. */
  everyMs?: number;
  identify(index: number): Identity;
  /** The rest of the object, as it was written at the time `at`. */
  build(index: number, at: number): Body;
}

const managedFieldsOf = new WeakMap<Series, string>();

/** The fields that a writer owns. A list is owned whole, unless its items have keys. */
function ownedFields(value: unknown): object {
  if (!value || typeof value !== 'object') return {};
  if (!Array.isArray(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, field]) => [
        `f:${key}`,
        ownedFields(field),
      ]),
    );
  }
  return Object.fromEntries(
    value.flatMap(item => {
      const key = ['type', 'mountPath', 'uid', 'name'].find(
        each => item?.[each],
      );
      return key
        ? [
            [
              `k:${JSON.stringify({ [key]: item[key] })}`,
              { '.': {}, ...ownedFields(item) },
            ],
          ]
        : [];
    }),
  );
}

/** The JSON of a whole object, with what the API server adds. */
export function render(
  series: Series,
  index: number,
  { version, at }: { version: number; at: number },
  type: object = {},
): string {
  const { name, namespace, labels } = series.identify(index);
  const { metadata, ...body } = series.build(index, at);
  if (!managedFieldsOf.has(series)) {
    const fieldsV1 = ownedFields({
      metadata: { labels, ...metadata },
      ...body,
    });
    const entry = {
      manager: 'controller',
      operation: 'Update',
      apiVersion: 'v1',
      time: INSTALLED_AT,
      fieldsType: 'FieldsV1',
      fieldsV1,
    };
    managedFieldsOf.set(series, JSON.stringify([entry]));
  }
  const head = JSON.stringify({
    ...type,
    metadata: {
      name,
      namespace,
      uid: uidOf(index),
      resourceVersion: String(version),
      creationTimestamp: madeAt(index),
      labels,
      ...metadata,
    },
  });
  // Those fields are most of a small object, and the same in all.
  return `${head.slice(0, -2)},"managedFields":${managedFieldsOf.get(series)}},${JSON.stringify(body).slice(1)}`;
}
