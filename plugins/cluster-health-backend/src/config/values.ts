import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { z } from 'zod';

type Value<T> = z.ZodType<T, z.ZodTypeDef, unknown>;

// A value from an environment variable is always text, and Backstage's own reader accepts that.
export const flag: Value<boolean> = z.preprocess(
  value => (value === 'true' || value === 'false' ? value === 'true' : value),
  z.boolean(),
);

export function numberIn(least: number, most: number): Value<number> {
  return z.preprocess(
    value =>
      typeof value === 'string' && /^-?[\d.]+$/.test(value)
        ? Number(value)
        : value,
    z.number().min(least).max(most),
  );
}

export const text = z.string().min(1);

export function isWebUrl(value: string): boolean {
  return /^https?:\/\//i.test(value) && URL.canParse(value);
}

export const webUrl = text.refine(isWebUrl, 'Expected an http or https URL');

export function entityRef(defaultKind: string): Value<string> {
  return text.transform((value, context) => {
    try {
      return stringifyEntityRef(
        parseEntityRef(value, { defaultKind, defaultNamespace: 'default' }),
      );
    } catch {
      context.addIssue({
        code: 'custom',
        message: `Expected an entity reference, such as ${defaultKind}:default/name`,
      });
      return z.NEVER;
    }
  });
}
