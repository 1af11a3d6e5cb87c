import type { z as Zod } from 'zod';
import { placeholdersIn, URL_PLACEHOLDERS } from './fillRunbookUrl';

/** @public */
export function isWebUrl(value: string): boolean {
  return /^https?:\/\//i.test(value) && URL.canParse(value);
}

/** The values that settings are made of. Zod is loaded here, so that a run without config starts sooner. */
export function values() {
  const { z } = require('zod') as { z: typeof Zod };
  const text = z.string().min(1);
  const webUrl = text.refine(isWebUrl, 'Expected an http or https URL');
  // A value from an environment variable is always text, and Backstage's own reader accepts that.
  const flag = z.preprocess(
    value => (value === 'true' || value === 'false' ? value === 'true' : value),
    z.boolean(),
  );
  const numberIn = (least: number, most: number) =>
    z.preprocess(
      value =>
        typeof value === 'string' && /^-?[\d.]+$/.test(value)
          ? Number(value)
          : value,
      z.number().min(least).max(most),
    );
  const entityRef = (defaultKind: string) =>
    text.transform((value, context) => {
      const [, kind = defaultKind, namespace = 'default', name] =
        /^(?:([^:/]*):)?(?:([^/]*)\/)?(.*)$/s.exec(value) ?? [];
      if (!kind || !namespace || !name) {
        const message = `Expected an entity reference, such as ${defaultKind}:default/name`;
        context.addIssue({ code: 'custom', message });
      }
      return `${kind}:${namespace}/${name}`.toLowerCase();
    });
  /** Refuses a list in which two items have the same `key`. */
  const uniqueIn =
    <K extends string>(key: K, what: string) =>
    (items: Record<K, string>[], context: Zod.RefinementCtx) => {
      const seen = new Set<string>();
      items.forEach(({ [key]: value }, index) => {
        const message = `Duplicate ${what} '${value}'`;
        if (seen.has(value))
          context.addIssue({ code: 'custom', path: [index, key], message });
        seen.add(value);
      });
    };
  return {
    z,
    text,
    webUrl,
    flag,
    numberIn,
    entityRef,
    uniqueIn,
    seconds: numberIn(0, 365 * 24 * 3600),
    severity: z.enum(['info', 'warning', 'critical']),
    runbookUrl: webUrl.refine(
      url => placeholdersIn(url).every(name => URL_PLACEHOLDERS.includes(name)),
      `Unknown placeholder; there are ${URL_PLACEHOLDERS.map(name => `{{${name}}}`).join(', ')}`,
    ),
  };
}

export type Values = ReturnType<typeof values>;
