import {
  IncidentChange,
  IncidentPhase,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { StoredIncident } from '../database/StoredIncident';
import { isoTime } from '../util/time';

/** Cuts an incident's life at each of its changes, which are given oldest first. */
export function phasesOf(
  incident: StoredIncident,
  changes: readonly IncidentChange[],
): IncidentPhase[] {
  const phases: IncidentPhase[] = [];
  for (const { at, type, severity, title } of changes) {
    const last = phases.at(-1);
    if (type === 'resolved') {
      if (last) Object.assign(last, { to: at, ended: 'resolved' });
    } else if (type === 'opened' || type === 'changed' || type === 'reopened') {
      if (last && !last.to) {
        // Only its cause changed, which the timeline does not show.
        if (last.severity === severity && last.title === title) continue;
        last.to = at;
      }
      // The fault began before its grace period ran out.
      const from = last
        ? at
        : isoTime(Math.min(incident.since, Date.parse(at)));
      phases.push({
        incidentId: incident.id,
        began: type,
        from,
        severity,
        title,
      });
    }
  }
  const last = phases.at(-1);
  if (last && incident.mergedInto) last.ended = 'merged';
  return phases;
}
