import pLimit from 'p-limit';
import type { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { distinct, uniqueBy } from '../../../core/collections';
import { Kind, kindId, KubeObject, nameOfKind } from '../../../core/Kind';
import { Query, queryKey } from '../../../core/Query';
import { Registry } from '../../../core/Registry';
import { APIService, EndpointSlice } from '../../../model/kinds/apiServer';
import { ApiClient } from '../connection/ApiClient';
import { Discovery } from './Discovery';
import { Feed, FeedHooks } from './Feed';
import { feedKey, FeedQuery, wouldHold } from './FeedQuery';
import { canMatch } from './paths';
import { planFeeds } from './planFeeds';
import { isPolled, Polls } from './Polls';

const QUERY_LIMIT = 200;
const OBJECT_LIMIT = 20_000;
/** Further look-ups are listed again instead, which costs the API server less than a watch each. */
const WATCH_LIMIT = 60;
/** Of the objects that no check asks for any more, and that are followed since they are unwell. */
const UNWELL_LIMIT = 30;

const SKIPPED = {
  state: 'failed',
  detail: `So much is wrong that not every lead was followed: the limits are ${QUERY_LIMIT} look-ups and ${OBJECT_LIMIT} objects.`,
} as const;
const UNPLACED = {
  pending: { state: 'failed', detail: 'It is still being read.' },
  unsupported: {
    state: 'not-collected',
    detail: 'The cluster serves it in no version that this release can read.',
  },
} as const;

interface Entry {
  feed: Feed;
  askedAt: number;
}

/** Whatever such a feed once held is forgotten, so that it makes nothing stale. */
function isDenied({ query: { kind }, status }: Feed): boolean {
  return Boolean(kind.addOn && !kind.asConfigured && status.lost?.forbidden);
}

/**
 * Reads what depends on the cluster: the kinds of the add-ons that it has, and what the checks ask for.
 * The first queries are watched, and the rest are listed again before they go stale.
 */
export class SupportingFeeds {
  /** Malformed, so known to be empty. */
  empty: Query[] = [];
  private asked: readonly Query[] = [];
  private wanted: Feed[] = [];
  /** Past the limits, so left unread. */
  private skipped: Query[] = [];
  private unplaced: { kind: Kind; why: keyof typeof UNPLACED }[] = [];
  private readonly entries = new Map<string, Entry>();
  private readonly hooks: FeedHooks;
  private readonly discovery: Discovery;
  private readonly polls: Polls;

  constructor(
    private readonly client: ApiClient,
    private readonly registry: Registry,
    private readonly apiServices: () => readonly APIService[],
    hooks: Pick<FeedHooks, 'onChange' | 'onIdle' | 'onReplace'>,
  ) {
    this.hooks = { ...hooks, limit: pLimit(8) };
    this.polls = new Polls(client, hooks);
    this.discovery = new Discovery(client, isNews => {
      if (!isNews) return;
      this.want(this.asked);
      hooks.onChange();
      hooks.onIdle?.();
    });
  }

  /** Those that are watched come last, so that their newer objects win. */
  get all(): Feed[] {
    return [...this.entries.values()]
      .map(each => each.feed)
      .filter(feed => !isDenied(feed))
      .sort((a, b) => Number(a.watching) - Number(b.watching));
  }

  /** Those that the last judgement asked for, and cannot do without. */
  get needed(): Feed[] {
    return this.wanted.filter(
      feed => !feed.query.kind.optional && !isDenied(feed),
    );
  }

  /** What the polls found, less what a feed knows better. */
  get polled(): [Kind, KubeObject][] {
    return this.polls.all.flatMap(({ query: { kind }, objects }) => {
      const feeds = objects.length
        ? this.all.filter(feed => feed.query.kind === kind && feed.loaded)
        : [];
      return objects
        .filter(object => !feeds.some(feed => wouldHold(feed.query, object)))
        .map((object): [Kind, KubeObject] => [kind, object]);
    });
  }

  /** What may yet be read, and has no feed to say so. */
  get unread(): Query[] {
    const polls = this.polls.all.filter(
      each => each.query.kind.subject && each.coverage?.state === 'failed',
    );
    return [
      ...this.skipped,
      ...polls.map(each => each.query),
      ...this.unplaced.filter(
        each => each.why === 'pending' && !each.kind.optional,
      ),
    ];
  }

  /** The add-ons' kinds that the credentials do not reach. */
  get denied(): Kind[] {
    const polls = this.polls.all.filter(
      each => each.error?.forbidden && each.query.kind.addOn,
    );
    return distinct(
      [...polls, ...this.wanted.filter(isDenied)].map(each => each.query.kind),
    );
  }

  /** Some wanted query has had no answer yet, good or bad. */
  get loading(): boolean {
    return (
      this.unplaced.some(each => each.why === 'pending') ||
      this.polls.all.some(poll => !poll.answered) ||
      this.wanted.some(
        feed => !feed.loaded && !feed.absent && !feed.status.lost,
      )
    );
  }

  /** Of a kind that is only followed, just what went wrong. */
  get coverage(): Coverage[] {
    const ofFeeds = this.wanted
      .filter(
        ({ query: { kind }, absent }) =>
          !kind.optional && !(absent && kind.addOn && !kind.asConfigured),
      )
      .filter(
        feed =>
          feed.query.kind.read === 'watch' || feed.coverage.state !== 'read',
      )
      .map(feed => feed.coverage);
    return uniqueBy(
      [
        ...ofFeeds,
        ...this.skipped.map(({ kind }) => ({
          ...nameOfKind(kind),
          ...SKIPPED,
        })),
        ...this.unplaced
          .filter(({ kind }) => !kind.optional)
          .map(({ kind, why }) => ({ ...nameOfKind(kind), ...UNPLACED[why] })),
        ...this.polls.all.flatMap(poll => poll.coverage ?? []),
      ],
      kindId,
    );
  }

  /** Starts on the queries that are new, and tells whether there were any. */
  want(queries: readonly Query[]): boolean {
    if (this.client.closed.aborted) return false;
    const emptyBefore = new Set(this.empty.map(queryKey));
    const pendingBefore = new Set(this.unplaced.map(each => each.kind.id));
    this.asked = queries;
    this.empty = queries.filter(query => !canMatch(query));
    this.unplaced = [];
    this.discovery.update(this.apiServices());
    const kinds = this.discovery.installedKinds(this.registry);
    const watched = kinds.filter(kind => kind.read === 'watch' && kind.addOn);
    const lookUps = planFeeds(
      this.registry,
      [...queries.filter(canMatch), ...this.unwell()],
      this.wanted.map(feed => feed.query),
    );
    return [
      this.polls.want(
        this.placed(kinds.filter(isPolled).map(kind => ({ kind }))),
      ),
      this.start(
        this.placed([
          ...watched.map(kind => ({ kind })),
          ...this.allowed(lookUps),
        ]),
      ),
      this.unplaced.some(each => !pendingBefore.has(each.kind.id)),
      this.empty.some(query => !emptyBefore.has(queryKey(query))),
    ].includes(true);
  }

  /** After a judgement: drops what is no longer wanted, and keeps the rest current. */
  maintain(): void {
    const { rejudge } = this.client.timings;
    const now = Date.now();
    const wanted = new Set(this.wanted);
    for (const [key, { feed, askedAt }] of this.entries) {
      // A watch lingers, since an object that flaps is soon asked for again.
      if (
        wanted.has(feed) ||
        (feed.watching && !feed.status.lost && now - askedAt < rejudge)
      )
        continue;
      feed.stop();
      this.entries.delete(key);
    }

    // Endpoints are what changes when a backend fails, so they are watched first.
    const free = WATCH_LIMIT - this.all.filter(feed => feed.watching).length;
    const rank = (feed: Feed) =>
      Number(feed.query.kind.id !== EndpointSlice.id);
    const unwatched = this.wanted
      .filter(feed => !feed.watching && !feed.busy)
      .sort((a, b) => rank(a) - rank(b));
    // No cache serves Events, so a watch on one object's would cost the API server as much as one on all.
    unwatched.forEach((feed, index) =>
      feed.follow({ watch: index < free && !feed.query.fields }),
    );
  }

  retryNow(): void {
    for (const each of [...this.polls.all, ...this.wanted.filter(isDenied)])
      each.retryNow();
  }

  stop(): void {
    this.polls.want([]);
    for (const { feed } of this.entries.values()) feed.stop();
  }

  /** The Warning that led to an object expires, and its trouble may not. */
  private unwell(): Query[] {
    const now = this.client.clock.now();
    return this.wanted
      .filter(
        feed =>
          feed.query.name && feed.query.kind.read !== 'poll' && !isDenied(feed),
      )
      .filter(({ query, store }) =>
        [...store.objects.values()].some(each =>
          query.kind.unwell?.(each, now),
        ),
      )
      .slice(0, UNWELL_LIMIT)
      .map(({ query: { kind, namespace, name } }) => ({
        kind,
        namespace,
        name,
      }));
  }

  /** A kind that is forbidden is asked for once, to notice a grant, and not once for each object. */
  private allowed(queries: readonly FeedQuery[]): FeedQuery[] {
    const polled = new Set(this.polls.all.map(each => each.query.kind.id));
    const denied = new Set(this.denied.map(kind => kind.id));
    const tried = new Set<string>();
    return queries.filter(({ kind: { id } }) => {
      if (!denied.has(id)) return true;
      return !polled.has(id) && !tried.has(id) && tried.add(id);
    });
  }

  private placed(queries: readonly FeedQuery[]): FeedQuery[] {
    return queries.flatMap(query => {
      const place = this.discovery.place(query);
      if (typeof place !== 'string') return place;
      if (place !== 'absent')
        this.unplaced.push({ kind: query.kind, why: place });
      return [];
    });
  }

  private start(queries: readonly FeedQuery[]): boolean {
    const full =
      this.all.reduce((sum, feed) => sum + feed.store.objects.size, 0) >=
      OBJECT_LIMIT;
    let started = false;
    this.wanted = [];
    this.skipped = [];
    for (const [index, query] of queries.entries()) {
      const key = feedKey(query);
      let entry = index < QUERY_LIMIT ? this.entries.get(key) : undefined;
      if (!entry && !full && index < QUERY_LIMIT) {
        entry = { feed: new Feed(this.client, query, this.hooks), askedAt: 0 };
        this.entries.set(key, entry);
        void entry.feed.load();
        started = true;
      }
      if (entry) {
        entry.askedAt = Date.now();
        this.wanted.push(entry.feed);
      } else if (!query.kind.optional) {
        this.skipped.push(query);
      }
    }
    return started;
  }
}
