export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const DAY = 24 * 60 * MINUTE;

export function isoTime(time: number): string {
  return new Date(time).toISOString();
}
