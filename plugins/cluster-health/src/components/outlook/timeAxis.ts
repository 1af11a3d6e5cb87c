import { DAY } from '../../util/durations';

/** These lie equally far apart, so that tomorrow and next year both show. */
export const TICKS = [0, DAY, 7 * DAY, 30 * DAY, 365 * DAY];
const STOPS = [...TICKS, 3650 * DAY];

/** Where the moment that is `offset` ms ahead lies on the axis, from 0 to 100. */
export function percentOnAxis(offset: number): number {
  const next = STOPS.findIndex(stop => stop > offset);
  if (next <= 0) return next === 0 ? 0 : 100;
  const share = (offset - STOPS[next - 1]) / (STOPS[next] - STOPS[next - 1]);
  return (100 * (next - 1 + share)) / TICKS.length;
}
