import { DAY, HOUR, MINUTE, SECOND } from './durations';

/** All arguments are milliseconds. */
export interface TimeFormat {
  /** "5 minutes ago" for a negative offset, "in 2 hours" for a positive one. */
  relative(offset: number): string;
  /** "5 minutes". */
  duration(length: number): string;
  /** The date, the time to the second, and the zone. */
  exact(time: number): string;
  /** The same, short enough for a column: without the year, if that is the year of `now`. */
  brief(time: number, now: number): string;
}

type Unit = 'day' | 'hour' | 'minute' | 'second';

const UNITS = [
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
] as const;

/** The largest unit that fits twice, so that 110 minutes is not "1 hour". */
function inUnits(length: number): [number, Unit] {
  const [unit, size] = UNITS.find(
    ([, each]) => Math.abs(length) >= 2 * each,
  ) ?? ['second', SECOND];
  return [Math.round(length / size), unit];
}

function create(language: string): TimeFormat {
  const relative = new Intl.RelativeTimeFormat(language, { numeric: 'auto' });
  const exact = new Intl.DateTimeFormat(language, {
    dateStyle: 'medium',
    timeStyle: 'long',
    hourCycle: 'h23',
  });
  const briefly: Intl.DateTimeFormatOptions = {
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    second: '2-digit',
    timeZoneName: 'short',
    hourCycle: 'h23',
  };
  const thisYear = new Intl.DateTimeFormat(language, briefly);
  const otherYear = new Intl.DateTimeFormat(language, {
    ...briefly,
    year: 'numeric',
  });
  const counting = (unit: Unit) =>
    new Intl.NumberFormat(language, {
      style: 'unit',
      unit,
      unitDisplay: 'long',
    });
  const durations = {
    day: counting('day'),
    hour: counting('hour'),
    minute: counting('minute'),
    second: counting('second'),
  };
  return {
    // Clocks differ by a little: what has just happened is not "in 2 seconds".
    relative: offset =>
      relative.format(...inUnits(Math.abs(offset) < 5 * SECOND ? 0 : offset)),
    duration: length => {
      const [count, unit] = inUnits(length);
      return durations[unit].format(count);
    },
    exact: time => exact.format(time),
    brief: (time, now) =>
      (new Date(time).getFullYear() === new Date(now).getFullYear()
        ? thisYear
        : otherYear
      ).format(time),
  };
}

const formats = new Map<string, TimeFormat>();

/** Kept by language, since `Intl` formats are slow to make. */
export function timeFormat(language: string): TimeFormat {
  const format = formats.get(language) ?? create(language);
  formats.set(language, format);
  return format;
}
