import { Query } from '../../../core/Query';
import { fields, text } from '../../../core/shape';
import { Event } from '../../../model/kinds/core';
import { ApiClient } from '../connection/ApiClient';
import { asReadError, ReadError } from '../connection/ReadError';
import { FeedQuery, keptOf } from './FeedQuery';
import { ObjectStore } from './ObjectStore';
import { queryPath } from './paths';

const PAGE_SIZE = 500;
const EVENT_PAGE_LIMIT = 200;
const PAGE_LIMIT = 10_000;
const RESTARTS = 2;
/** From Kubernetes 1.31 the cache answers an ordinary list too, once etcd has shown it to be current. */
const CHECKS_ITS_CACHE = 1031;

const listMetadata = fields({ resourceVersion: text, continue: text });

export interface Listed {
  store: ObjectStore;
  /** Where a watch goes on from. */
  version: string;
  /** By this machine's clock. The objects are no older than this. */
  startedAt: number;
  pages: number;
}

/**
 * To pick a few objects out of many, etcd must read them all, such as every
 * copy of every CSV. The API server's cache need not.
 */
function isCheaperFromCache({
  kind,
  namespace,
  name,
  labels,
  node,
}: Query): boolean {
  const searchesAllNamespaces =
    kind.namespaced && !namespace && Boolean(name ?? labels ?? node);
  return kind.selector?.labels !== undefined || searchesAllNamespaces;
}

async function readPage(
  client: ApiClient,
  query: FeedQuery,
  store: ObjectStore,
  next: string | undefined,
): Promise<ReturnType<typeof listMetadata>> {
  const { kind } = query;
  const fromCache = isCheaperFromCache(query);
  // Version 0 takes whatever the cache has, even if that is stuck.
  const unchecked = fromCache && (client.serverMinor ?? 0) < CHECKS_ITS_CACHE;
  const path = queryPath(query, {
    // Before 1.34 every page but the first comes from etcd.
    limit: query.pageSize ?? ((!fromCache && kind.pageSize) || PAGE_SIZE),
    continue: next,
    resourceVersion: !next && unchecked ? '0' : undefined,
  });
  const keep = (item: unknown) => {
    const object = keptOf(query, item);
    if (object) store.put(object);
  };
  return listMetadata(await client.page(path, keep, kind !== Event));
}

async function listOnce(client: ApiClient, query: FeedQuery): Promise<Listed> {
  const { kind, pageLimit = kind === Event && EVENT_PAGE_LIMIT } = query;
  const store = new ObjectStore(kind);
  const startedAt = Date.now();
  let next: string | undefined;
  for (let pages = 1; pages <= PAGE_LIMIT; pages++) {
    const metadata = await readPage(client, query, store, next);
    next = metadata.continue;
    if (!next || pages === pageLimit) {
      store.thinned ||= Boolean(next);
      return {
        store,
        version: metadata.resourceVersion ?? '',
        startedAt,
        pages,
      };
    }
  }
  throw new ReadError(
    `The list of kind ${kind.kind} did not end within ${PAGE_LIMIT} pages.`,
    { tooLarge: true },
  );
}

/** Reads all of `query`, a page at a time, into a new store: a list that fails half-way leaves nothing. */
export async function listObjects(
  client: ApiClient,
  query: FeedQuery,
): Promise<Listed> {
  for (let restarts = 0; ; restarts++) {
    try {
      return await listOnce(client, query);
    } catch (error) {
      // 410: etcd no longer has the moment that the pages belong to.
      if (asReadError(error).details.status !== 410 || restarts === RESTARTS)
        throw error;
    }
  }
}
