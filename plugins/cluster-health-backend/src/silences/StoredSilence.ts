import {
  IncidentSummary,
  Silence,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { isoTime } from '../util/time';

export interface StoredSilence extends Pick<
  Silence,
  'id' | 'matchers' | 'by' | 'comment' | 'at' | 'endedBy'
> {
  /** The one cluster that it can cover, named by a matcher or through an incident. */
  cluster?: string;
  from: number;
  until: number;
}

/** No timer flips a flag: the state follows from the timestamps. */
export function stateOf(
  { from, until }: StoredSilence,
  now: number,
): Silence['state'] {
  if (now >= until) return 'expired';
  return now < from ? 'pending' : 'active';
}

/** How a silence shows on what it covers. */
export function toMark({
  id,
  by,
  comment,
  at,
  until,
}: StoredSilence): IncidentSummary['silenced'] {
  return { silenceId: id, by, comment, at, until: isoTime(until) };
}

export function toSilence(silence: StoredSilence, now: number): Silence {
  const { id, matchers, by, comment, at, from, until, endedBy } = silence;
  return {
    id,
    matchers,
    by,
    comment,
    at,
    from: isoTime(from),
    until: isoTime(until),
    state: stateOf(silence, now),
    endedBy,
  };
}
