import { HealthMessage } from '@cluster-health/backstage-plugin-cluster-health-node';
import { isAtLeast } from '../../incidents/severity';
import { MINUTE } from '../../util/time';

/** Each update marks a notification unread, so a digest says only now and then that it has grown. */
const GROWTH_SPACING_MS = 5 * MINUTE;

/** The last message of a thread that its receiver took. */
export interface Sent extends Pick<HealthMessage, 'state' | 'severity'> {
  at: number;
  /** How many notices the thread had. */
  size: number;
}

/** Whether to send again: on escalation, resolution, reopening, and a digest's growth. */
export function isNews(next: Sent, last?: Sent): boolean {
  if (next.state !== last?.state) return true;
  if (next.state === 'resolved') return false;
  return (
    !isAtLeast(last.severity, next.severity) ||
    (next.size > last.size && next.at - last.at >= GROWTH_SPACING_MS)
  );
}
