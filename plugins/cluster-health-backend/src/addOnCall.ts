import { CatalogService } from '@backstage/plugin-catalog-node';
import { CatalogReader } from './catalog/CatalogReader';
import { findAffected } from './catalog/findAffected';
import { Context } from './Context';
import { markIncidents } from './silences/markIncidents';
import { messageOf } from './util/messageOf';

/** Attaches silences, acknowledgements and the catalog to incidents. */
export function addOnCall(
  { db, hooks, logger }: Context,
  catalog: CatalogService,
): void {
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
}
