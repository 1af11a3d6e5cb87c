import { InputError } from '@backstage/errors';
import {
  AcknowledgementRequest,
  SilenceRequest,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { DAY } from '../util/time';

const LONGEST_DAYS = 366;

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
  body: SilenceRequest,
  now: number,
): Pick<SilenceRequest, 'matchers' | 'comment'> & {
  from: number;
  until: number;
} {
  const from = Math.max(body.from ? Date.parse(body.from) : now, now);
  const until = Date.parse(body.until);
  checkEnd(until, from, now);
  return { ...body, from, until };
}

export function readAcknowledgementRequest(
  body: AcknowledgementRequest,
  now: number,
): { comment: string; until?: number } {
  const until = body.until ? Date.parse(body.until) : undefined;
  if (until !== undefined) checkEnd(until, now, now);
  return { ...body, until };
}
