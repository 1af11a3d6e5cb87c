import { NotAllowedError } from '@backstage/errors';
import { json, Request, Response, Router } from 'express';
import { promisify } from 'node:util';
import { Context } from '../context/Context';
import { refusal } from '../util/refusal';
import { MINUTE, SECOND } from '../util/time';

const MAX_MEGABYTES = 16;
export const MAX_PUSH_BYTES = MAX_MEGABYTES * 1024 * 1024;
/** For each cluster, on each replica. */
const REQUESTS_A_MINUTE = 40;
/** No user has it. Backstage denies every other permission to a token that is restricted to it. */
const PERMISSION = 'cluster-health.push';

const readJson = promisify(json({ limit: MAX_PUSH_BYTES }));

const tooLarge = () =>
  refusal(
    'PayloadTooLargeError',
    413,
    `The push is larger than ${MAX_MEGABYTES} MiB`,
  );

/** Settles who may push, how often and how much, before any of a body is read. */
export function admitPushes({ httpAuth, settings }: Context): Router {
  const minutes = new Map<string, { endsAt: number; requests: number }>();

  async function authorize(request: Request, cluster: string): Promise<void> {
    const { principal } = await httpAuth.credentials(request, {
      allow: ['service'],
    });
    const entry = settings.entryOf(cluster);
    if (!entry?.enabled || entry.pushSubject !== principal.subject) {
      throw new NotAllowedError(
        `The token of '${principal.subject}' may not push this cluster. That takes an entry in clusterHealth.clusters with this name, and with that subject as its pushSubject`,
      );
    }
    if (principal.accessRestrictions?.permissionNames?.join() !== PERMISSION) {
      throw new NotAllowedError(
        `The token of '${principal.subject}' could do more than push. In backend.auth.externalAccess, give it accessRestrictions: [{ plugin: cluster-health, permission: ${PERMISSION} }]`,
      );
    }
  }

  function limitRate(response: Response, cluster: string): void {
    const now = performance.now();
    let minute = minutes.get(cluster);
    if (!minute || minute.endsAt <= now) {
      minute = { endsAt: now + MINUTE, requests: 0 };
      minutes.set(cluster, minute);
    }
    if (++minute.requests <= REQUESTS_A_MINUTE) return;
    response.set('retry-after', `${Math.ceil((minute.endsAt - now) / SECOND)}`);
    throw refusal(
      'TooManyRequestsError',
      429,
      `A cluster may make ${REQUESTS_A_MINUTE} requests a minute. Do several clusters push under this name?`,
    );
  }

  async function admit(request: Request, response: Response): Promise<void> {
    await authorize(request, request.params.name);
    limitRate(response, request.params.name);
    if (Number(request.headers['content-length']) > MAX_PUSH_BYTES)
      throw tooLarge();
    await readJson(request, response).catch(error => {
      throw error.status === 413 ? tooLarge() : error;
    });
  }

  return Router().use('/clusters/:name/push', (request, response, next) => {
    admit(request, response).then(() => next(), next);
  });
}
