import { PlatformChange } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ObservedChange, touchesChain } from '@cluster-health/engine';
import { Knex } from 'knex';
import { PlatformChangeStore } from '../database/PlatformChangeStore';
import { DetailedIncident } from '../database/StoredIncident';
import { DAY, HOUR, isoTime, MINUTE, SECOND } from '../util/time';

const SERIES_GAP = 30 * MINUTE;
const SERIES_LIMIT = 500;
const OBJECT_LIMIT = 10;
/** A cluster dates things to the second, and a change takes a moment to arrive. */
const SLACK = 5 * SECOND;

function asOne(series: ObservedChange[]): PlatformChange {
  const [{ at, notBefore, text, manager }] = series;
  const objects = new Map(
    series.map(({ object }) => [`${object.namespace}/${object.name}`, object]),
  );
  return {
    at: isoTime(at),
    until:
      series.length > 1 ? isoTime(series[series.length - 1].at) : undefined,
    notBefore: notBefore === undefined ? undefined : isoTime(notBefore),
    text,
    objects: [...objects.values()].slice(0, OBJECT_LIMIT),
    objectCount: objects.size,
    count: series.length,
    manager,
  };
}

/** Takes changes oldest first, and gives each series of like ones as one, newest first. */
function inSeries(changes: readonly ObservedChange[]): PlatformChange[] {
  const all: ObservedChange[][] = [];
  const latest = new Map<string, ObservedChange[]>();
  for (const change of changes) {
    const key = [change.object.kind, change.text, change.manager].join('\n');
    const series = latest.get(key);
    if (series && change.at - series[series.length - 1].at <= SERIES_GAP) {
      series.push(change);
    } else {
      all.push([change]);
      latest.set(key, all[all.length - 1]);
    }
  }
  return all.slice(-SERIES_LIMIT).reverse().map(asOne);
}

export async function changesDuring(
  db: Knex,
  cluster: string,
  from: number,
  to: number,
): Promise<PlatformChange[]> {
  return inSeries(await new PlatformChangeStore(db).during(cluster, from, to));
}

/** What touched an incident's chain in the hour before it began. One that was found later counts if it may have been made then. */
export async function changesBefore(
  db: Knex,
  incident: DetailedIncident,
): Promise<PlatformChange[]> {
  const { cluster, since, details } = incident;
  const changes = await new PlatformChangeStore(db).during(
    cluster,
    since - HOUR,
    since + DAY,
  );
  return inSeries(
    changes
      .filter(({ at, notBefore = at }) => notBefore <= since + SLACK)
      .filter(touchesChain({ ...incident, ...details })),
  );
}
