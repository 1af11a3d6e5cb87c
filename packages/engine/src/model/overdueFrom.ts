import { Validity } from '../core/Probes';
import { DAY } from '../core/time';

/**
 * When the renewal of a connection's certificate or token is overdue. Rotators act before the last
 * tenth of a life. One that lives longer than two days may be renewed by hand, which takes notice.
 */
export function overdueFrom({ notBefore, notAfter }: Validity): number {
  const life = notAfter - notBefore;
  const notice = life > 2 * DAY ? Math.max(life / 10, 3 * DAY) : life / 10;
  return Math.round(notAfter - Math.min(notice, 30 * DAY));
}
