import { memoize } from './collections';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const WHOLE_SECONDS = '2026-03-01T14:05:00Z'.length;

// Every judgement converts the same times, and converting costs more than looking up.
const parseSeconds = memoize(Date.parse, 20_000);
const toIso = memoize((time: number) => new Date(time).toISOString(), 1000);

/** A timestamp in ms. Go writes an unset time as year 1, which is no time. */
export function timeOf(timestamp: string | undefined): number | undefined {
  const time =
    timestamp?.length === WHOLE_SECONDS
      ? parseSeconds(timestamp)
      : Date.parse(timestamp ?? '');
  return time > 0 ? time : undefined;
}

export function isoTime(time: number): string {
  return toIso(time);
}

type Time = number | undefined;

function pick(
  times: readonly Time[],
  better: (a: number, b: number) => number,
): Time {
  return times.reduce(
    (a, b) => (a === undefined || b === undefined ? (a ?? b) : better(a, b)),
    undefined,
  );
}

export function earliest(times: readonly Time[]): Time {
  return pick(times, Math.min);
}

export function latest(times: readonly Time[]): Time {
  return pick(times, Math.max);
}

/** Whether `time` is known, and at most `window` before `now`. */
export function isWithin(time: Time, window: number, now: number): boolean {
  return time !== undefined && now - time <= window;
}

/** "40 s", "12 min", "3 h" or "5 days". */
export function formatDuration(ms: number): string {
  if (ms < 2 * MINUTE) return `${Math.max(0, Math.round(ms / SECOND))} s`;
  if (ms < 2 * HOUR) return `${Math.round(ms / MINUTE)} min`;
  if (ms < 2 * DAY) return `${Math.round(ms / HOUR)} h`;
  return `${Math.round(ms / DAY)} days`;
}

/** "2026-03-01 14:05 UTC". Incident texts give moments, not ages, so that they stay true. */
export function formatMoment(time: number): string {
  return `${isoTime(time).slice(0, 16).replace('T', ' ')} UTC`;
}

/** Sorts what began first to the front. What has no date begins `now`. */
export function bySince(
  now: number,
): (a: { since?: number }, b: { since?: number }) => number {
  return (a, b) => (a.since ?? now) - (b.since ?? now);
}
