import type { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Query, queryKey } from '../../../state/Query';
import { uniqueBy } from '../../../util/collections';
import { ApiClient } from '../connection/ApiClient';
import { limiter } from '../waiting';
import { Feed, FeedHooks } from './Feed';
import { canMatch } from './paths';

const QUERY_LIMIT = 200;
const OBJECT_LIMIT = 20_000;
/** With the watched kinds, this stays under an API server's 100 streams for a connection. */
const WATCH_LIMIT = 60;
/** Of the queries that have no watch, how many are read again at a time. */
const REFRESH_LIMIT = 20;

interface Entry {
  feed: Feed;
  askedAt: number;
  fetchedAt: number;
}

/** Leaves out each query that another one covers. */
function widest(queries: readonly Query[]): Query[] {
  const keys = new Set(queries.map(queryKey));
  return queries.filter(query => {
    const { kind, namespace } = query;
    return ![{ kind }, { kind, namespace }]
      .map(queryKey)
      .some(key => key !== queryKey(query) && keys.has(key));
  });
}

/** Reads what the checks ask for. The first queries are watched, and the rest are read again now and then. */
export class SupportingFeeds {
  /** What the last judgement asked for. */
  wanted: Feed[] = [];
  /** Malformed, so known to be empty. */
  empty: Query[] = [];
  private skipped: Query[] = [];
  private refreshedAt = 0;
  private readonly entries = new Map<string, Entry>();
  private readonly hooks: FeedHooks;

  constructor(
    private readonly client: ApiClient,
    hooks: Pick<FeedHooks, 'onChange' | 'onIdle'>,
  ) {
    this.hooks = { ...hooks, limit: limiter(8) };
  }

  /** Those that are watched come last, so that their newer objects win. */
  get all(): Feed[] {
    return [...this.entries.values()]
      .map(each => each.feed)
      .sort((a, b) => Number(a.following) - Number(b.following));
  }

  /** Some wanted query has had no answer yet, good or bad. */
  get loading(): boolean {
    return this.wanted.some(
      feed => !feed.loaded && !feed.absent && !feed.status.lost,
    );
  }

  /** Only what went wrong: these kinds are never read whole. */
  get coverage(): Coverage[] {
    const failed = this.wanted.flatMap(
      ({ query: { kind }, status, loaded, absent }): Coverage[] => {
        if (absent) return [{ kind, state: 'absent' }];
        if (status.lost) return [{ kind, ...status.lost.coverage }];
        return loaded
          ? []
          : [{ kind, state: 'failed', detail: 'It is still being read.' }];
      },
    );
    const detail = `So much is wrong that not every lead was followed: the limits are ${QUERY_LIMIT} look-ups and ${OBJECT_LIMIT} objects.`;
    const skipped = this.skipped.map(({ kind }): Coverage => ({
      kind,
      state: 'not-collected',
      detail,
    }));
    return uniqueBy([...failed, ...skipped], each => each.kind);
  }

  /** Starts on the queries that are new, and tells whether there were any. */
  want(queries: readonly Query[]): boolean {
    const emptyBefore = new Set(this.empty.map(queryKey));
    const possible = widest(queries.filter(canMatch));
    const full =
      this.all.reduce((sum, feed) => sum + feed.store.objects.size, 0) >=
      OBJECT_LIMIT;
    let started = false;
    this.empty = queries.filter(query => !canMatch(query));
    this.wanted = [];
    this.skipped = possible.slice(QUERY_LIMIT);
    for (const query of possible.slice(0, QUERY_LIMIT)) {
      let entry = this.entries.get(queryKey(query));
      if (!entry && !full) {
        entry = {
          feed: new Feed(this.client, query, this.hooks),
          askedAt: 0,
          fetchedAt: Date.now(),
        };
        this.entries.set(queryKey(query), entry);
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
  maintain({ troubled }: { troubled: boolean }): void {
    const { rejudge } = this.client.timings;
    const now = Date.now();
    const wanted = new Set(this.wanted);
    for (const [key, { feed, askedAt }] of this.entries) {
      // A watch lingers, since an object that flaps is soon asked for again.
      if (
        wanted.has(feed) ||
        (feed.following && !feed.status.lost && now - askedAt < rejudge)
      )
        continue;
      feed.stop();
      this.entries.delete(key);
    }

    // Endpoints are what changes when a backend fails, so they are watched first.
    const free = WATCH_LIMIT - this.all.filter(feed => feed.following).length;
    const rank = (feed: Feed) => Number(feed.query.kind !== 'EndpointSlice');
    const unwatched = this.wanted
      .filter(feed => !feed.following && !feed.busy)
      .sort((a, b) => rank(a) - rank(b));
    for (const feed of unwatched.slice(0, free)) feed.follow();

    if (now - this.refreshedAt < rejudge / 2) return;
    this.refreshedAt = now;
    const due = [...this.entries.values()]
      .filter(({ feed, fetchedAt }) => {
        const hurry =
          troubled || (feed.status.lost && !feed.status.lost.forbidden);
        return (
          !feed.following &&
          !feed.busy &&
          now - fetchedAt > (hurry ? 1 : 5) * rejudge
        );
      })
      .sort((a, b) => a.fetchedAt - b.fetchedAt);
    for (const entry of due.slice(0, REFRESH_LIMIT)) {
      entry.fetchedAt = now;
      void entry.feed.load();
    }
  }
}
