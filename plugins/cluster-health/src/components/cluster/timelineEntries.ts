import type {
  Activity,
  IncidentSummary,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { uniqueBy } from '../../util/uniqueBy';

export type TimelineEntry =
  | { type: 'opened' | 'resolved'; at: string; incident: IncidentSummary }
  | { type: 'activity'; at: string; text: string };

/** Incidents' beginnings and ends among the activity, newest first: what changed just before is just below. */
export function timelineEntries(
  incidents: IncidentSummary[],
  activity: Activity[],
): TimelineEntry[] {
  const entries: TimelineEntry[] = [
    ...incidents.flatMap(incident => [
      ...(incident.resolvedAt
        ? [{ type: 'resolved', at: incident.resolvedAt, incident } as const]
        : []),
      { type: 'opened', at: incident.since, incident } as const,
    ]),
    ...uniqueBy(activity, ({ at, text }) => `${Date.parse(at)} ${text}`).map(
      ({ at, text }) => ({ type: 'activity', at, text }) as const,
    ),
  ];
  return entries.sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
}
