import { MINUTE } from '../../util/time';

/** Alertmanager calls an alert resolved when it expires, so one outlives a portal that is down this long. */
export const ALERT_LIFE_MS = 60 * MINUTE;

export interface Alert {
  labels: Record<string, string>;
  annotations: Record<string, string | undefined>;
  generatorURL: string;
  startsAt: number;
  /** Absent while it fires. */
  endsAt?: number;
  /** How long it at least outlives its last sending; by default `ALERT_LIFE_MS`. */
  lifeMs?: number;
  /** It may have been repaired. An instance that has it keeps it, and one that lacks it is not paged. */
  withheld?: boolean;
  /** Alertmanager's own silence, which keeps a firing alert from being repeated. */
  silence?: { until: number; lifted?: boolean };
}

/** An instance that was away may hold an ended alert for as long as that lives. */
export function isWorthSending({ endsAt }: Alert, now: number): boolean {
  return endsAt === undefined || now - endsAt < ALERT_LIFE_MS;
}
