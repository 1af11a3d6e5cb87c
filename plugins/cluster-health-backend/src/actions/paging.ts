import { ActionsRegistryActionOptions } from '@backstage/backend-plugin-api/alpha';
import { LIST_LIMIT } from './conventions';

/** The registry's own Zod, which need not be this package's. */
type Zod = Parameters<
  ActionsRegistryActionOptions<never, never>['schema']['input']
>[0];
type NumberSchema = ReturnType<Zod['number']>;
type OptionalNumberSchema = ReturnType<NumberSchema['optional']>;

interface PageRequest {
  offset?: number;
  limit?: number;
}

export function pageInput(
  z: Zod,
): Record<keyof PageRequest, OptionalNumberSchema> {
  const count = z.number().int();
  return {
    offset: count
      .min(0)
      .optional()
      .describe("The previous answer's nextOffset"),
    limit: count
      .min(1)
      .max(LIST_LIMIT)
      .optional()
      .describe(`Default: ${LIST_LIMIT}`),
  };
}

export function pageOutput(z: Zod): {
  total: NumberSchema;
  nextOffset: OptionalNumberSchema;
} {
  return {
    total: z.number(),
    nextOffset: z
      .number()
      .optional()
      .describe('Present if there is more: ask again with this offset'),
  };
}

/** Where a page stands among `total` items. */
export function placeOf(
  total: number,
  { offset = 0, limit = LIST_LIMIT }: PageRequest,
): { total: number; nextOffset?: number } {
  return {
    total,
    ...(offset + limit < total && { nextOffset: offset + limit }),
  };
}

export function pageOf<T>(
  all: readonly T[],
  { offset = 0, limit = LIST_LIMIT }: PageRequest,
): T[] {
  return all.slice(offset, offset + limit);
}
