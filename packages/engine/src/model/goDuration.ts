import { HOUR, MINUTE, SECOND } from '../core/time';

const UNITS: Record<string, number> = {
  h: HOUR,
  m: MINUTE,
  s: SECOND,
  ms: 1,
};

/** In ms, of a text such as `1m2.5s`; 0 if it is none, or under a millisecond. */
export function goDuration(text = ''): number {
  let ms = 0;
  for (const [, amount, unit] of text
    .slice(0, 40)
    .matchAll(/(\d+(?:\.\d+)?)([a-zµμ]+)/g)) {
    ms += Object.hasOwn(UNITS, unit) ? Number(amount) * UNITS[unit] : 0;
  }
  return ms;
}
