import { once } from 'node:events';
import { createServer, IncomingMessage, ServerResponse } from 'node:http';
import { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

/** An HTTP server on loopback, whose handler is given the whole body. */
export async function serve(
  handle: (
    body: string,
    request: IncomingMessage,
    response: ServerResponse,
  ) => unknown,
): Promise<{ url: string; stop(): void }> {
  const server = createServer((request, response) =>
    text(request)
      .then(body => handle(body, request, response))
      .catch(() => response.destroy()),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop: () => server.close().closeAllConnections(),
  };
}
