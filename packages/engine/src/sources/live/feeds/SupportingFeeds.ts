import pLimit from 'p-limit';
import type { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { uniqueBy } from '../../../core/collections';
import { Kind, kindId, nameOfKind } from '../../../core/Kind';
import { Query, queryKey } from '../../../core/Query';
import { EndpointSlice } from '../../../model/kinds/apiServer';
import { ApiClient } from '../connection/ApiClient';
import { Feed, FeedHooks } from './Feed';
import { canMatch } from './paths';
import { planFeeds } from './planFeeds';

const QUERY_LIMIT = 200;
const OBJECT_LIMIT = 20_000;
/** Further look-ups are listed again instead, which costs the API server less than a watch each. */
const WATCH_LIMIT = 60;

interface Entry {
  feed: Feed;
  askedAt: number;
}

/** Reads what the checks ask for. The first queries are watched, and the rest are listed again before they go stale. */
export class SupportingFeeds {
  /** What the last judgement asked for. */
  wanted: Feed[] = [];
  /** Malformed, so known to be empty. */
  empty: Query[] = [];
  /** Past the limits, so left unread. */
  skipped: Query[] = [];
  private readonly entries = new Map<string, Entry>();
  private readonly hooks: FeedHooks;

  constructor(
    private readonly client: ApiClient,
    private readonly kinds: readonly Kind[],
    hooks: Pick<FeedHooks, 'onChange' | 'onIdle'>,
  ) {
    this.hooks = { ...hooks, limit: pLimit(8) };
  }

  /** Those that are watched come last, so that their newer objects win. */
  get all(): Feed[] {
    return [...this.entries.values()]
      .map(each => each.feed)
      .sort((a, b) => Number(a.watching) - Number(b.watching));
  }

  /** Some wanted query has had no answer yet, good or bad. */
  get loading(): boolean {
    return this.wanted.some(
      feed => !feed.loaded && !feed.absent && !feed.status.lost,
    );
  }

  /** Only what went wrong: these kinds are never read whole. */
  get coverage(): Coverage[] {
    const failed = this.wanted
      .map(feed => feed.coverage)
      .filter(({ state }) => state !== 'read');
    const detail = `So much is wrong that not every lead was followed: the limits are ${QUERY_LIMIT} look-ups and ${OBJECT_LIMIT} objects.`;
    const skipped = this.skipped.map(({ kind }): Coverage => ({
      ...nameOfKind(kind),
      state: 'failed',
      detail,
    }));
    return uniqueBy([...failed, ...skipped], kindId);
  }

  /** Starts on the queries that are new, and tells whether there were any. */
  want(queries: readonly Query[]): boolean {
    const emptyBefore = new Set(this.empty.map(queryKey));
    const possible = planFeeds(this.kinds, queries.filter(canMatch));
    const full =
      this.all.reduce((sum, feed) => sum + feed.store.objects.size, 0) >=
      OBJECT_LIMIT;
    let started = false;
    this.empty = queries.filter(query => !canMatch(query));
    this.wanted = [];
    this.skipped = possible.slice(QUERY_LIMIT);
    for (const query of possible.slice(0, QUERY_LIMIT)) {
      const key = `${queryKey(query)}|${query.namespaces ?? ''}`;
      let entry = this.entries.get(key);
      if (!entry && !full) {
        entry = {
          feed: new Feed(this.client, query, this.hooks),
          askedAt: 0,
        };
        this.entries.set(key, entry);
        void entry.feed.load();
        started = true;
      }
      if (entry) {
        entry.askedAt = Date.now();
        this.wanted.push(entry.feed);
      } else {
        this.skipped.push(query);
      }
    }
    return (
      started || this.empty.some(query => !emptyBefore.has(queryKey(query)))
    );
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
    const rank = (feed: Feed) => Number(feed.query.kind !== EndpointSlice);
    const unwatched = this.wanted
      .filter(feed => !feed.watching && !feed.busy)
      .sort((a, b) => rank(a) - rank(b));
    unwatched.forEach((feed, index) => feed.follow({ watch: index < free }));
  }
}
