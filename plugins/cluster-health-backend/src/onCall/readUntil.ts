import { InputError } from '@backstage/errors';
import { DAY } from '../util/time';

const LONGEST_DAYS = 366;

/** The end of a silence or an acknowledgement that starts at `from`. */
export function readUntil(text: string, now: number, from = now): number {
  const until = Date.parse(text);
  if (!(until > from)) {
    throw new InputError(
      `'until' must be ${from > now ? "after 'from'" : 'in the future'}`,
    );
  }
  if (until > now + LONGEST_DAYS * DAY) {
    throw new InputError(`'until' must be within ${LONGEST_DAYS} days`);
  }
  return until;
}
