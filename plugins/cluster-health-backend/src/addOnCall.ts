import { SchedulerService } from '@backstage/backend-plugin-api';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { CatalogReader } from './catalog/CatalogReader';
import { findAffected } from './catalog/findAffected';
import { Context } from './Context';
import { markIncidents } from './silences/markIncidents';
import { SilenceStore } from './silences/SilenceStore';
import { messageOf } from './util/messageOf';
import { DAY } from './util/time';

interface Services {
  catalog: CatalogService;
  scheduler: SchedulerService;
}

/** Attaches silences, acknowledgements and the catalog to incidents. */
export async function addOnCall(
  context: Context,
  { catalog, scheduler }: Services,
): Promise<void> {
  const { db, hooks, logger, settings } = context;
  hooks.incidentMarkers.push((incidents, now) =>
    markIncidents(db, incidents, now),
  );
  hooks.findAffected = (incident, cluster, credentials) =>
    findAffected(
      new CatalogReader(catalog, credentials),
      incident,
      cluster,
    ).then(
      affected => ({ affected }),
      error => {
        // The fault may be the very reason why the catalog is down, and its page must still open.
        logger.warn(
          `Could not look up the entities that an incident affects: ${messageOf(error)}`,
        );
        return {
          affected: [],
          affectedError:
            'The catalog did not answer, so it is not known which entities this affects.',
        };
      },
    );
  await scheduler.scheduleTask({
    id: 'silence-retention',
    frequency: { hours: 24 },
    initialDelay: { minutes: 3 },
    timeout: { minutes: 5 },
    fn: () =>
      new SilenceStore(db).deleteEndedBefore(
        Date.now() - settings.current.history.retentionDays * DAY,
      ),
  });
}
