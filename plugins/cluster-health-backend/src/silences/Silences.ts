import { InputError, NotAllowedError, NotFoundError } from '@backstage/errors';
import {
  Silence,
  SilenceRequest,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { randomBytes } from 'node:crypto';
import { Context } from '../Context';
import { Access, PERMISSIONS } from '../permissions/Access';
import { DAY, isoTime } from '../util/time';
import { actorOf } from './actorOf';
import { readSilenceRequest } from './requests';
import { UNREADABLE_CHECK } from './SilenceIndex';
import { SilenceStore } from './SilenceStore';
import { toSilence } from './StoredSilence';

const EXPIRED_LISTED_MS = 7 * DAY;

/** Such a silence covers clusters that are added later too, so no condition can be enough. */
function requireEverywhere(access: Access): void {
  if (access.mayEverywhere('silence')) return;
  throw new NotAllowedError(
    `A silence that names no cluster needs the permission ${PERMISSIONS.silence.name} on every cluster`,
  );
}

/** Lists, starts and ends silences for a caller. */
export class Silences {
  private readonly store: SilenceStore;

  constructor(private readonly context: Context) {
    this.store = new SilenceStore(context.db);
  }

  /** Those that can cover a cluster that the caller may see. */
  async list(access: Access): Promise<Silence[]> {
    access.requireSomewhere('summary');
    const now = Date.now();
    const visible = await this.visibleClusters(access);
    return (await this.store.endingAfter(now - EXPIRED_LISTED_MS))
      .filter(({ cluster }) =>
        cluster === undefined
          ? visible.size > 0 || access.mayEverywhere('summary')
          : visible.has(cluster),
      )
      .map(each => toSilence(each, now));
  }

  async add(access: Access, body: SilenceRequest): Promise<Silence> {
    access.requireSomewhere('silence');
    const now = Date.now();
    const request = readSilenceRequest(body, now);
    const cluster = await this.authorizedCluster(access, request.matchers);
    this.refuseUnknownCheck(request.matchers.check);
    const silence = {
      ...request,
      id: randomBytes(8).toString('hex'),
      cluster,
      by: actorOf(access),
      at: isoTime(now),
    };
    await this.store.add(silence);
    this.context.signal.changed();
    return toSilence(silence, now);
  }

  /** Resolves to the silence as it was. */
  async end(access: Access, id: string): Promise<Silence> {
    access.requireSomewhere('silence');
    const notFound = `There is no silence with the id '${id}'`;
    const silence = await this.store.find(id);
    if (!silence) throw new NotFoundError(notFound);
    if (silence.cluster === undefined) requireEverywhere(access);
    else
      access.require(
        'silence',
        await this.context.clusters.find(silence.cluster),
        notFound,
      );
    const now = Date.now();
    await this.store.end(silence, now);
    this.context.signal.changed();
    return toSilence(silence, now);
  }

  private async visibleClusters(access: Access): Promise<Set<string>> {
    const clusters = await this.context.clusters.list();
    return new Set(
      clusters
        .filter(each => access.may('summary', each))
        .map(each => each.name),
    );
  }

  /** The one cluster that the matchers can cover, if they narrow it to one. */
  private async authorizedCluster(
    access: Access,
    { incidentId, cluster }: Silence['matchers'],
  ): Promise<string | undefined> {
    const { history, reports } = this.context;
    if (incidentId !== undefined) {
      const { name } = (await history.authorized(access, 'silence', incidentId))
        .cluster;
      if ((cluster ?? name) === name) return name;
      throw new InputError(
        `The incident is on the cluster '${name}', not on '${cluster}'`,
      );
    }
    if (cluster === undefined) requireEverywhere(access);
    else await reports.authorized(access, 'silence', cluster);
    return cluster;
  }

  private refuseUnknownCheck(check?: string): void {
    const known = [...this.context.extensions.checkIds, UNREADABLE_CHECK];
    if (check === undefined || known.includes(check)) return;
    throw new InputError(
      `There is no check '${check}'; there are ${known.sort().join(', ')}`,
    );
  }
}
