import { Query } from '../../../core/Query';
import { isRecord, number, text } from '../../../core/shape';
import { Lease } from '../../../model/kinds/core';
import { ApiClient } from '../connection/ApiClient';
import { ReadError } from '../connection/ReadError';
import { queryPath } from './paths';
import { Renewal, Renewals } from './Renewals';
import { withoutManagedFields } from './withoutManagedFields';

/** Well above etcd's limit for an object. */
const LINE_LIMIT = 16 * 1024 * 1024;

export interface WatchHandlers {
  /** An object as the server sent it, or none for a bookmark. */
  onEvent(
    version: string | undefined,
    object?: unknown,
    deleted?: boolean,
  ): void;
  onRenewal(renewal: Renewal): void;
  /** The watch has held long enough to have replayed what was missed. */
  onCaughtUp(): void;
}

/** Runs one watch request. Returns when the server ends it in good order, or `signal` aborts. */
export async function watchObjects(
  client: ApiClient,
  query: Query,
  request: { resourceVersion: string; timeoutSeconds: number },
  handlers: WatchHandlers,
  signal: AbortSignal,
): Promise<void> {
  const { timings } = client;
  const body = await client.watch(
    queryPath(query, {
      watch: 'true',
      allowWatchBookmarks: 'true',
      ...request,
    }),
  );
  const renewals = query.kind === Lease ? new Renewals() : undefined;
  let partial = '';
  let partialSince = 0;
  let lastEventAt = 0;
  let caughtUp = false;

  function handle(line: string): void {
    const json = withoutManagedFields(line);
    const renewal = renewals?.read(json);
    if (renewal) {
      handlers.onRenewal(renewal);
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
      version,
      type === 'BOOKMARK' ? undefined : object,
      type === 'DELETED',
    );
  }

  function receive(chunk: string): void {
    const now = (client.heardAt = Date.now());
    const lines = chunk.split('\n');
    if (!partial || lines.length > 1) partialSince = now;
    if (lines.length > 1) lastEventAt = now;
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? '';
    if (partial.length > LINE_LIMIT) throw client.malformed();
    for (const line of lines) if (line.trim()) handle(line);
  }

  function inspect(): void {
    if (partial && Date.now() - partialSince > timings.behind) {
      body.destroy(
        new ReadError(
          'The API server’s changes are arriving too slowly. Check its load, and the network to it.',
        ),
      );
    } else if (!caughtUp && (!partial || lastEventAt)) {
      caughtUp = true;
      handlers.onCaughtUp();
    }
  }

  const timers = [
    setTimeout(inspect, timings.settle),
    setInterval(inspect, timings.behind / 2),
  ];
  const stop = () => body.destroy();
  signal.addEventListener('abort', stop);
  try {
    await new Promise((resolve, reject) => {
      body.setEncoding('utf8').on('data', (chunk: string) => {
        try {
          if (!body.destroyed) receive(chunk);
        } catch (error) {
          reject(error);
          stop();
        }
      });
      body.once('error', reject).once('end', resolve).once('close', resolve);
      if (body.errored) reject(body.errored);
      if (signal.aborted || body.destroyed) resolve(undefined);
    });
    if (!signal.aborted && (partial.trim() || !caughtUp))
      throw client.explain({ code: 'ECONNRESET' });
  } catch (error) {
    throw client.explain(error);
  } finally {
    timers.forEach(clearTimeout);
    signal.removeEventListener('abort', stop);
    stop();
  }
}
