import { Reading } from '@cluster-health/engine';
import { Documents } from '../database/ClusterQueries';
import { splitObjects } from '../database/StoredObjects';
import { splitTenants } from '../database/StoredTenants';
import { ClusterUpdate } from '../database/VerdictStore';
import { digest } from '../util/digest';
import { lostOperators } from '../util/lostOperators';

export interface Difference {
  update: ClusterUpdate;
  /** Whether a card may look different now. */
  urgent: boolean;
  /** Call it once the update is stored. */
  commit(): void;
}

/** Cuts a cluster's readings down to what is not yet stored. */
export class Differ {
  private stored = new Map<string, string>();
  private storedActivity = new Set<string>();

  compare(reading: Reading): Difference {
    const next = new Map(this.stored);
    const differs = (part: string, value: unknown) => {
      next.set(part, digest(value));
      return next.get(part) !== this.stored.get(part);
    };

    if ('error' in reading) {
      const urgent = differs('error', reading.error);
      return {
        update: reading,
        urgent,
        commit: () => void (this.stored = next),
      };
    }

    const { objects, observedAt } = reading;
    const {
      activity,
      outlook,
      deprecatedApis = [],
      tenants,
      ...verdict
    } = reading.verdict;
    // A watch keeps the last known objects of a kind that it has lost.
    const outdated = lostOperators(verdict.coverage);
    const operators = objects.operators.rows.map(
      ({ namespace, operator, version, state }) => ({
        namespace,
        operator,
        version,
        state: outdated ? 'Unknown' : state,
      }),
    );
    const { objects: head, parts: rows } = splitObjects(objects);
    const parts = { ...rows, ...splitTenants(tenants) };
    const names = Object.keys(parts);
    const gone = [...next.keys()].filter(
      name => name.startsWith('rows/') && !(name in parts),
    );
    for (const name of gone) next.delete(name);
    const documents: Documents = {
      activity,
      coverage: verdict.coverage,
      expiries: outlook?.expiries ?? [],
      ...(outlook && { upgrade: outlook.upgrade }),
      deprecatedApis,
      objects: head,
      operators,
      ...parts,
    };
    const activityDigests = activity.map(digest);
    const { status, partial, blindSpot, subjects, incidents } = verdict;
    const alarms = [
      incidents,
      subjects.map(each => each.status),
      verdict.watching,
      verdict.unchecked,
      verdict.facts,
    ];
    return {
      update: {
        observedAt,
        verdict: differs('verdict', verdict) ? verdict : undefined,
        documents: Object.fromEntries(
          Object.entries(documents).filter(([type, body]) =>
            differs(type, body),
          ),
        ),
        keptParts: differs('parts', names) ? names : undefined,
        newActivity: activity.filter(
          (_, index) => !this.storedActivity.has(activityDigests[index]),
        ),
      },
      urgent: [
        differs('error', null),
        differs('alarms', [status, partial, blindSpot, alarms]),
      ].includes(true),
      commit: () => {
        this.stored = next;
        this.storedActivity = new Set(activityDigests);
      },
    };
  }

  /** After a failed write nothing is known: it may have been committed all the same. */
  forget(): void {
    this.stored = new Map();
  }
}
