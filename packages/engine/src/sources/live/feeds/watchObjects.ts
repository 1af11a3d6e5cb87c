import { StringDecoder } from 'node:string_decoder';
import { Query } from '../../../core/Query';
import { isRecord, number, text } from '../../../core/shape';
import { Event, Lease } from '../../../model/kinds/core';
import { ApiClient } from '../connection/ApiClient';
import { ReadError } from '../connection/ReadError';
import { withoutManagedFields } from '../connection/withoutManagedFields';
import { Deadline } from '../queue/Deadline';
import { ownTime } from '../queue/ownTime';
import { queryPath } from './paths';
import { Renewal, Renewals } from './Renewals';

/** Well above etcd's limit for an object. */
const LINE_LIMIT = 16 * 1024 * 1024;
/** So little is read at once. A bookmark that waited would prove too little, and cost a new list. */
const BOOKMARK_SIZE = 768;

const TOO_SLOW =
  'The API server’s changes are arriving too slowly. Check its load, and the network to it.';

/** `at` is a time, by this machine's clock, up to which the event shows the objects to be current. */
export interface WatchHandlers {
  /** An object as the server sent it, or none for a bookmark. Only `line`, the whole event, has its `managedFields`. */
  onEvent(
    at: number,
    version: string | undefined,
    object?: unknown,
    deleted?: boolean,
    line?: string,
  ): void;
  onRenewal(at: number, renewal: Renewal): void;
  /** The watch has held long enough to have replayed what was missed. */
  onCaughtUp(): void;
}

/**
 * Runs one watch request. Returns when the server ends it in good order, or
 * `signal` aborts. Changes wait for the cluster's turn, and the server is held
 * back meanwhile. Leases never wait, since they would seem to expire.
 */
export async function watchObjects(
  client: ApiClient,
  query: Query,
  request: { resourceVersion: string; timeoutSeconds: number },
  handlers: WatchHandlers,
  signal: AbortSignal,
): Promise<void> {
  const { timings, lane } = client;
  const body = await client.watch(
    queryPath(query, {
      watch: 'true',
      allowWatchBookmarks: 'true',
      ...request,
    }),
  );
  const renewals = query.kind.id === Lease.id ? new Renewals() : undefined;
  // Not `setEncoding`: what waits for its turn is to stay off the heap.
  const decoder = new StringDecoder();
  const startedAt = ownTime();
  let partial = '';
  let hasEvents = false;
  let settled = false;
  let caughtUp = false;
  /** Runs while a line is unfinished. */
  let trickling: Deadline | undefined;
  let awaitsTurn = false;
  /** What comes soon after a full buffer was emptied may have waited since `arrivedAt`. */
  let wasFullAt = -Infinity;
  let arrivedAt = 0;

  function handle(line: string, at: number): void {
    const json = withoutManagedFields(line);
    const renewal = renewals?.read(json);
    if (renewal) {
      handlers.onRenewal(at, renewal);
      return;
    }
    const { type, object } = client.parse(json);
    if (!isRecord(object)) throw client.malformed();
    if (type === 'ERROR')
      throw client.refusal(number(object.code) ?? 500, JSON.stringify(object));
    const version = isRecord(object.metadata)
      ? text(object.metadata.resourceVersion)
      : undefined;
    handlers.onEvent(
      at,
      version,
      type === 'BOOKMARK' ? undefined : object,
      type === 'DELETED',
      line,
    );
  }

  function catchUp(): void {
    if (caughtUp || !settled || (partial && !hasEvents)) return;
    caughtUp = true;
    handlers.onCaughtUp();
  }

  function receive(chunk: string, at: number): void {
    const lines = chunk.split('\n');
    if (lines.length > 1) {
      hasEvents = true;
      trickling?.cancel();
      trickling = undefined;
    }
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? '';
    if (partial.length > LINE_LIMIT) throw client.malformed();
    if (partial)
      trickling ??= new Deadline(
        timings.behind,
        () => body.destroy(new ReadError(TOO_SLOW)),
        lane.clock,
      );
    for (const line of lines) if (line.trim()) handle(line, at);
    catchUp();
  }

  function take(chunk: Buffer, at: number): void {
    try {
      if (!body.destroyed) receive(decoder.write(chunk), at);
    } catch (error) {
      body.destroy(error as Error);
    }
  }

  function readOn(): void {
    const isFull = body.readableLength >= body.readableHighWaterMark;
    wasFullAt = isFull ? ownTime() : -Infinity;
    const chunk: Buffer | null = body.read();
    if (chunk) take(chunk, arrivedAt);
  }

  function awaitTurn(): void {
    client.heardAt = Date.now();
    if (awaitsTurn) return;
    if (ownTime() - wasFullAt > timings.settle) arrivedAt = client.heardAt;
    if (body.readableLength < BOOKMARK_SIZE) {
      readOn();
      return;
    }
    awaitsTurn = true;
    void lane.read(() => {
      awaitsTurn = false;
      readOn();
    }, query.kind !== Event);
  }

  const settling = new Deadline(
    timings.settle,
    () => {
      settled = true;
      catchUp();
    },
    lane.clock,
  );
  const stop = () => body.destroy();
  signal.addEventListener('abort', stop);
  try {
    await new Promise((resolve, reject) => {
      if (renewals)
        body.on('data', chunk => take(chunk, (client.heardAt = Date.now())));
      else body.on('readable', awaitTurn);
      body.on('error', reject).on('end', resolve).on('close', resolve);
      if (body.errored) reject(body.errored);
      if (signal.aborted || body.destroyed) resolve(undefined);
    });
    if (body.errored) throw body.errored;
    if (signal.aborted) return;
    // The lane's clock stands still under overload, and may do so for all of a short watch.
    settled ||= ownTime() - startedAt >= timings.settle;
    if (!partial.trim()) catchUp();
    if (partial.trim() || !caughtUp)
      throw client.explain({ code: 'ECONNRESET' });
  } catch (error) {
    throw client.explain(error);
  } finally {
    settling.cancel();
    trickling?.cancel();
    signal.removeEventListener('abort', stop);
    stop();
  }
}
