import { DAY, HOUR, MINUTE } from '../../core/time';

const ZONE_STEP = 30 * MINUTE;
const EARLIEST = Date.UTC(2000, 0);
const LATEST = Date.UTC(2200, 0);

function inYearNearest(time: number, near: number): number {
  const year = new Date(near).getUTCFullYear();
  return [year, year - 1, year + 1]
    .map(each => new Date(time).setUTCFullYear(each))
    .reduce((a, b) => (Math.abs(b - near) < Math.abs(a - near) ? b : a));
}

/** The time zone that explains the gap between two neighbouring records, if one does. */
function zoneOf(gap: number): number | undefined {
  const zone = Math.round(gap / ZONE_STEP) * ZONE_STEP;
  const possible = Math.abs(zone) !== ZONE_STEP && Math.abs(zone) <= 14 * HOUR;
  return possible && Math.abs(gap - zone) < MINUTE ? zone : undefined;
}

/**
 * Puts a log's times on one scale. klog and journald write no year or zone;
 * where dated records stand beside theirs, those supply both. The scale is that
 * of the first record, and `toUtc` corrects it once the log has been read.
 */
export class LogClock {
  /** The time of the latest record that had one; 0 before the first. */
  now = 0;

  private latest = 0;
  private scale?: 'dated' | 'yearless';
  private years?: number;
  private zone?: number;
  private day = { key: -1, start: 0 };

  constructor(private readonly referenceTime: number) {}

  setDated(time: number): void {
    if (!(time > EARLIEST && time < LATEST)) return;
    this.scale ??= 'dated';
    if (this.scale === 'dated') {
      this.advance(time);
      return;
    }
    this.years ??= inYearNearest(this.now, time) - this.now;
    this.zone ??= zoneOf(time - this.years - this.now);
    this.advance(time - this.correction);
  }

  /** `month` counts from 0. */
  setYearless(month: number, day: number, timeOfDay: number): void {
    if (!(month >= 0 && month < 12 && day >= 1 && day <= 31)) return;
    this.scale ??= 'yearless';
    const key = month * 32 + day;
    if (key !== this.day.key) {
      // The first record is taken to lie in the year that ends just after the reference time.
      const near = this.now || this.referenceTime - 180 * DAY;
      const start = inYearNearest(Date.UTC(2000, month, day), near);
      this.day = { key, start };
    }
    const time = this.day.start + timeOfDay;
    if (this.scale === 'yearless') {
      this.advance(time);
      return;
    }
    this.zone ??= zoneOf(this.now - time);
    this.advance(time + (this.zone ?? 0));
  }

  /** Records before the first time have none: they may be another log's. */
  toUtc(time: number): number | undefined {
    return time ? time + this.correction : undefined;
  }

  get endsAt(): number | undefined {
    return this.toUtc(this.latest);
  }

  private get correction(): number {
    return this.scale === 'yearless' ? (this.years ?? 0) + (this.zone ?? 0) : 0;
  }

  private advance(time: number): void {
    if (time > this.latest) this.latest = time;
    this.now = time;
  }
}
