import { Http2ServerResponse } from 'node:http2';
import { Change, identityOf, Revision } from './Collection';
import { listPage } from './listPage';
import { Read } from './Read';
import { Refusal } from './Refusal';

const BOOKMARK_EVERY_MS = 60_000;
/** The API server sends a last bookmark this long before it ends a watch. */
const LAST_BOOKMARK_MS = 2000;
const DEFAULT_TIMEOUT_SECONDS = 1800;

export function serveWatch(
  read: Read,
  response: Http2ServerResponse,
  onEvent: () => void,
): void {
  const { cluster, collection, query, selects } = read;
  const send = (type: string, object: string) => {
    response.write(`{"type":"${type}","object":${object}}\n`);
    onEvent();
  };
  const sendObject = (type: string, revision: Revision) =>
    send(type, collection.textOf(revision, { typed: true }));
  // An object that enters or leaves the selection is added or deleted.
  const sendChange = ({ before, after, version }: Change) => {
    const was = before && selects(identityOf(before));
    if (after && selects(identityOf(after)))
      sendObject(was ? 'MODIFIED' : 'ADDED', after);
    else if (was) sendObject('DELETED', { ...before, version });
  };
  const sendBookmark = () => {
    const { kind, apiVersion } = collection;
    send(
      'BOOKMARK',
      JSON.stringify({
        kind,
        apiVersion,
        metadata: { resourceVersion: String(cluster.version) },
      }),
    );
  };

  response.writeHead(200, { 'content-type': 'application/json' });
  // HTTP/1.1 would hold the headers back until the first change.
  (response as { flushHeaders?(): void }).flushHeaders?.();
  const from = Number(query.get('resourceVersion'));
  const missed = from ? collection.since(from) : [];
  if (!missed) {
    send(
      'ERROR',
      new Refusal(410, 'Expired', `too old resource version: ${from}`).text,
    );
    response.end();
    return;
  }
  if (!from)
    listPage(read).revisions.forEach(each => sendObject('ADDED', each));
  missed.forEach(sendChange);
  collection.listeners.add(sendChange);

  const timeoutMs =
    1000 * (Number(query.get('timeoutSeconds')) || DEFAULT_TIMEOUT_SECONDS);
  // Events have no watch cache, which is where bookmarks come from.
  const timers =
    query.get('allowWatchBookmarks') === 'true' && collection.kind !== 'Event'
      ? [
          setInterval(sendBookmark, BOOKMARK_EVERY_MS),
          setTimeout(sendBookmark, timeoutMs - LAST_BOOKMARK_MS),
        ]
      : [];
  const stop = () => {
    collection.listeners.delete(sendChange);
    timers.forEach(clearTimeout);
    response.end();
  };
  timers.push(setTimeout(stop, timeoutMs));
  response.once('close', stop);
}
