import { z } from 'zod';

const TEXT_LIMIT = 4000;
const YEAR_10000 = Date.UTC(10_000, 0);

/** Cut rather than refused, so that one long message does not blind a cluster. */
export const text = z.string().transform(value => value.slice(0, TEXT_LIMIT));
export const id = z.string().regex(/^[\w-]{1,200}$/, 'Expected an id');
export const count = z.number().int().nonnegative().safe();
export const moment = z
  .number()
  .nonnegative()
  .lt(YEAR_10000)
  .transform(Math.floor);
export const time = z
  .string()
  .max(40)
  .refine(value => Math.abs(Date.parse(value)) < YEAR_10000, 'Expected a time');
/** An object's own field, which may hold anything. */
export const optionalTime = time.optional().catch(undefined);

export const objectRef = z.object({
  group: text.optional(),
  kind: text,
  namespace: text.optional(),
  name: text,
});

/** Unlike `z.array`, it stops at the first fault, so that a list of millions is refused at once. */
export function list<Item>(
  item: z.ZodType<Item, z.ZodTypeDef, unknown>,
  most = 100_000,
) {
  return z
    .custom<unknown[]>(
      value => Array.isArray(value) && value.length <= most,
      `Expected a list of at most ${most}`,
    )
    .transform((values, context) => {
      const items: Item[] = [];
      for (const value of values) {
        const result = item.safeParse(value);
        if (!result.success) {
          const [{ message, path }] = result.error.issues;
          context.addIssue({
            code: 'custom',
            message,
            path: [items.length, ...path],
            fatal: true,
          });
          return z.NEVER;
        }
        items.push(result.data);
      }
      return items;
    });
}
