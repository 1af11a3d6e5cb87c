import { ConflictError, NotFoundError } from '@backstage/errors';
import { optionsFor, PushTerms } from '@cluster-health/engine';
import { Context } from '../context/Context';
import { PlatformChangeStore } from '../database/PlatformChangeStore';
import { PushStore } from '../database/PushStore';
import { VerdictStore } from '../database/VerdictStore';
import { MAX_PUSH_BYTES } from '../push/admitPushes';
import { readPush } from '../push/readPush';
import { ApiRouter } from '../schema/createApiRouter';
import { digest } from '../util/digest';

/** A proof may be three quarters of the way to stale when it is pushed, and is recorded a round later. */
function intervalWithin(staleAfterSeconds: number): number {
  return Math.min(30, Math.max(2, staleAfterSeconds / 18));
}

/** These see only the requests that `admitPushes` has let through. */
export function pushRoutes(router: ApiRouter, context: Context): void {
  const { db, settings, clusters, config } = context;
  const pushes = new PushStore(db);
  const verdicts = new VerdictStore(db, settings);
  // As in the portal itself, a change to these takes a restart.
  const resourceChecks = config.getOptional('clusterHealth.resourceChecks');

  function settingsOf(cluster: string) {
    const { staleAfterSeconds } = settings.current;
    const clusterHealth = {
      ...optionsFor(settings.current, cluster),
      resourceChecks,
    };
    const revision = digest([clusterHealth, staleAfterSeconds]);
    return { clusterHealth, staleAfterSeconds, revision };
  }

  router.get('/clusters/:name/push', async ({ params: { name } }, response) => {
    if (!(await clusters.find(name)))
      throw new NotFoundError('The portal has yet to list this cluster');
    const terms = {
      ...settingsOf(name),
      openIncidents: await verdicts.openDiagnoses(name),
      deprecatedApis: [...((await verdicts.deprecatedApis(name)) ?? [])],
      intervalSeconds: intervalWithin(settings.current.staleAfterSeconds),
      maxBytes: MAX_PUSH_BYTES,
      ticket: await pushes.ticket(name),
      now: Date.now(),
    } satisfies PushTerms;
    response.set('cache-control', 'no-store').json(terms);
  });

  router.post('/clusters/:name/push', async ({ params, body }, response) => {
    const push = readPush(body);
    if (push.revision !== settingsOf(params.name).revision)
      throw new ConflictError("The portal's settings have changed");
    const ticket = await pushes.put(params.name, push, Date.now());
    if (!ticket) {
      throw new ConflictError(
        'This push does not follow the last one. If that goes on, several clusters push under this name',
      );
    }
    await new PlatformChangeStore(db).add(params.name, push.changes ?? []);
    response.json({ ticket, now: Date.now() });
  });
}
