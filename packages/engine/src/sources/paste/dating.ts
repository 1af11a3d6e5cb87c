import { Dating } from '../../core/Printed';
import { DAY, HOUR, isoTime, MINUTE, SECOND, timeOf } from '../../core/time';

const UNITS = { y: 365 * DAY, d: DAY, h: HOUR, m: MINUTE, s: SECOND };

export const AGE = String.raw`(?:\d{1,4}[ydhms]){1,3}`;
/** As describe, JSON and Go's own formatting write one. */
export const DATE = String.raw`[A-Z][a-z]{2}, \d\d? [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d [+-]\d{4}|\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d{1,9})?(?:Z|[+-]\d\d:\d\d| [+-]\d{4})`;
const IS_AGE = new RegExp(`^${AGE}$`);
const STARTS_WITH_DATE = new RegExp(`^(?:${DATE})`);

/** Reads dates, and counts ages back from `now` if that is given. */
export function dating(now?: number): Dating {
  return (text = '') => {
    let time = timeOf(STARTS_WITH_DATE.exec(text)?.[0]);
    if (now !== undefined && IS_AGE.test(text)) {
      time = now;
      for (const [, count, unit] of text.matchAll(/(\d+)(\D)/g))
        time -= Number(count) * UNITS[unit as keyof typeof UNITS];
    }
    // Go prints an unset time as year 1.
    return time && time > 0 && !/ 0001 |^0001/.test(text)
      ? isoTime(time)
      : undefined;
  };
}
