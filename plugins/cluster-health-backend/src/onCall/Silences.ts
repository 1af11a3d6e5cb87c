import { InputError, NotAllowedError, NotFoundError } from '@backstage/errors';
import {
  Silence,
  SilenceList,
  SilenceRequest,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { Context } from '../context/Context';
import { Access, PERMISSIONS } from '../permissions/Access';
import { UNREADABLE_CHECK } from '../silences/SilenceIndex';
import { SilenceStore } from '../silences/SilenceStore';
import { toSilence } from '../silences/StoredSilence';
import { digest } from '../util/digest';
import { DAY, isoTime } from '../util/time';
import { readUntil } from './readUntil';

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

  /** Those that can cover a cluster that the caller may see, and what the caller may do. */
  async list(access: Access): Promise<SilenceList> {
    access.requireSomewhere('summary');
    const now = Date.now();
    const clusters = (await this.context.clusters.list()).filter(each =>
      access.may('summary', each),
    );
    const visible = new Map(clusters.map(each => [each.name, each]));
    const stored = (
      await this.store.endingAfter(now - EXPIRED_LISTED_MS)
    ).filter(({ cluster }) =>
      cluster === undefined
        ? visible.size > 0 || access.mayEverywhere('summary')
        : visible.has(cluster),
    );
    const titles = await this.context.incidents.titles(
      stored.flatMap(each => each.matchers.incidentId ?? []),
    );
    const everywhere = access.mayEverywhere('silence');
    const silences = stored.map(each => {
      const cluster = visible.get(each.cluster ?? '');
      return {
        ...toSilence(each, now),
        clusterTitle: cluster?.info.title,
        incidentTitle: titles.get(each.matchers.incidentId ?? ''),
        mayEnd:
          each.until > now &&
          (cluster ? access.may('silence', cluster) : everywhere),
      };
    });
    const own = clusters
      .filter(each => access.may('silence', each))
      .map(({ name, info }) => ({ name, title: info.title }));
    if (!everywhere && !own.length) return { silences };
    return {
      silences,
      mayAdd: { clusters: own, everywhere, checks: this.checks() },
    };
  }

  /** A request that is sent twice makes one silence, since the id follows from it. */
  async add(access: Access, body: SilenceRequest): Promise<Silence> {
    access.requireSomewhere('silence');
    const now = Date.now();
    // A start in the past becomes now, so that a silence cannot rewrite history.
    const from = Math.max(body.from ? Date.parse(body.from) : now, now);
    const until = readUntil(body.until, now, from);
    const cluster = await this.authorizedCluster(access, body.matchers);
    this.refuseUnknownCheck(body.matchers.check);
    const by = access.actor;
    const stored = { ...body, from, until, cluster, by, at: isoTime(now) };
    const matchers = Object.entries(body.matchers).sort();
    for (let ended = 0; ; ended++) {
      const id = Buffer.from(
        digest([by, matchers, body.comment, body.from, until, ended]),
        'base64url',
      ).toString('hex', 0, 8);
      await this.store.add({ ...stored, id });
      const silence = await this.store.find(id);
      if (silence && silence.endedBy === undefined) {
        this.context.signal.changed();
        return toSilence(silence, Date.now());
      }
    }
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
    await this.store.end(silence, now, access.actor);
    this.context.signal.changed();
    return toSilence(silence, now);
  }

  private checks(): string[] {
    return [...this.context.extensions.checkIds, UNREADABLE_CHECK].sort();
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
    const known = this.checks();
    if (check === undefined || known.includes(check)) return;
    throw new InputError(
      `There is no check '${check}'; there are ${known.join(', ')}`,
    );
  }
}
