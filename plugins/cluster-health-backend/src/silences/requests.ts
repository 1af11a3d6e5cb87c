import { InputError } from '@backstage/errors';
import { SilenceRequest } from '@cluster-health/backstage-plugin-cluster-health-common';
import { z } from 'zod';
import { DAY } from '../util/time';

const LONGEST_DAYS = 366;

const comment = z.string().trim().min(1, 'Say why').max(2000);

const time = z
  .string()
  .datetime({
    offset: true,
    message: 'Expected a time such as 2026-03-01T14:05:00Z',
  })
  .transform(text => Date.parse(text));

const matcher = z
  .string()
  .min(1)
  .max(1000)
  .refine(text => !text.includes('\0'), 'Must not hold a NUL character')
  .optional();

// Strict, since a misspelt matcher that was ignored would silence more than was meant.
const silenceRequest = z.strictObject({
  matchers: z
    .strictObject({
      incidentId: matcher,
      check: matcher,
      cluster: matcher,
      namespace: matcher,
    })
    .refine(
      matchers => Object.keys(matchers).length > 0,
      'Set at least one of incidentId, check, cluster and namespace',
    ),
  comment,
  from: time.optional(),
  until: time,
});

const acknowledgementRequest = z.strictObject({
  comment,
  until: time.optional(),
});

function parse<T>(
  schema: z.ZodType<T, z.ZodTypeDef, unknown>,
  body: unknown,
): T {
  const result = schema.safeParse(body);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) =>
    path.length ? `'${path.join('.')}': ${message}` : message,
  );
  throw new InputError(`Invalid request body: ${faults.join('; ')}`);
}

function checkEnd(until: number, from: number, now: number): void {
  if (!(until > from)) {
    throw new InputError(
      `'until' must be ${from > now ? "after 'from'" : 'in the future'}`,
    );
  }
  if (until > now + LONGEST_DAYS * DAY) {
    throw new InputError(`'until' must be within ${LONGEST_DAYS} days`);
  }
}

/** A start in the past becomes `now`, so that a silence cannot rewrite history. */
export function readSilenceRequest(
  body: unknown,
  now: number,
): Pick<SilenceRequest, 'matchers' | 'comment'> & {
  from: number;
  until: number;
} {
  const request = parse(silenceRequest, body);
  const from = Math.max(request.from ?? now, now);
  checkEnd(request.until, from, now);
  return { ...request, from };
}

export function readAcknowledgementRequest(
  body: unknown,
  now: number,
): { comment: string; until?: number } {
  const request = parse(acknowledgementRequest, body);
  if (request.until !== undefined) checkEnd(request.until, now, now);
  return request;
}
