import type { IncidentHistory } from '@cluster-health/backstage-plugin-cluster-health-common';
import { unparse } from 'papaparse';
import { SECOND } from '../../util/durations';

/** What a spreadsheet would run as a formula. Such a cell gets a leading apostrophe. */
const FORMULA = /^(\s*[=+\-@]|[\t\r\n])/;

export function toCsv(incidents: IncidentHistory['incidents']): string {
  return unparse(
    {
      fields: [
        'id',
        'cluster',
        'severity',
        'check',
        'title',
        'since',
        'resolvedAt',
        'durationSeconds',
        'mergedInto',
      ],
      data: incidents.map(each => ({
        ...each,
        durationSeconds:
          each.resolvedAt &&
          Math.round(
            (Date.parse(each.resolvedAt) - Date.parse(each.since)) / SECOND,
          ),
      })),
    },
    { escapeFormulae: FORMULA, quotes: true },
  );
}
