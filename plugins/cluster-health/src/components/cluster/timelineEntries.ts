import type {
  Activity,
  IncidentPhase,
  PlatformChange,
  Timeline,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { uniqueBy } from '../../util/uniqueBy';

export type TimelineEntry =
  | { type: 'began' | 'ended'; at: string; phase: IncidentPhase }
  | { type: 'activity' | 'outage'; at: string; text: string }
  | { type: 'change'; at: string; change: PlatformChange }
  | { type: 'recovery'; at: string; length: number };

/** What happened to incidents and the API server among the activity, newest first: what changed just before is just below. */
export function timelineEntries(
  {
    phases = [],
    outages = [],
    platformChanges = [],
  }: Pick<Timeline, 'phases' | 'outages' | 'platformChanges'>,
  activity: Activity[],
): TimelineEntry[] {
  const entries: TimelineEntry[] = [];
  for (const phase of phases) {
    if (phase.ended && phase.to)
      entries.push({ type: 'ended', at: phase.to, phase });
    entries.push({ type: 'began', at: phase.from, phase });
  }
  for (const { from, to, error } of outages) {
    if (to)
      entries.push({
        type: 'recovery',
        at: to,
        length: Date.parse(to) - Date.parse(from),
      });
    entries.push({ type: 'outage', at: from, text: error });
  }
  for (const { at, text } of uniqueBy(
    activity,
    each => `${Date.parse(each.at)} ${each.text}`,
  ))
    entries.push({ type: 'activity', at, text });
  // A cluster dates incidents to the second, and a change in that second belongs below.
  for (const change of platformChanges)
    entries.push({
      type: 'change',
      at: change.at.replace(/\.\d+/, ''),
      change,
    });
  return entries.sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
}
