import { once } from 'node:events';
import { connect, IncomingHttpHeaders } from 'node:http2';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';

type Query = Record<string, string>;

interface Target {
  server: string;
  caData?: string;
  token: string;
}

/** A bare HTTP/2 client, which shows a server's answers as they are. */
export class ApiReader {
  constructor(private readonly target: Target) {}

  withToken(token: string): ApiReader {
    return new ApiReader({ ...this.target, token });
  }

  async get(
    path: string,
    query: Query = {},
  ): Promise<{ status: number; headers: IncomingHttpHeaders; body: unknown }> {
    const { headers, stream } = await this.open(path, query, {
      'accept-encoding': 'gzip',
    });
    const bytes = await buffer(stream);
    const text = (
      headers['content-encoding'] === 'gzip' ? gunzipSync(bytes) : bytes
    ).toString();
    return {
      status: headers[':status'],
      headers,
      body:
        headers['content-type'] === 'application/json'
          ? JSON.parse(text)
          : text,
    };
  }

  /** `take` gives that many events, or fewer if the server ends the watch, and hangs up. */
  async watch(
    path: string,
    query: Query,
  ): Promise<{ take(count: number): Promise<unknown[]> }> {
    const { stream } = await this.open(path, { ...query, watch: 'true' });
    return {
      async take(count) {
        const events = [];
        for await (const line of createInterface(stream)) {
          if (events.push(JSON.parse(line)) === count) break;
        }
        // In a listener, this would free what Node.js still uses (nodejs/node#64113).
        setImmediate(() => stream.destroy());
        return events;
      },
    };
  }

  private async open(path: string, query: Query, headers = {}) {
    const { server, caData = '', token } = this.target;
    const url = new URL(`${server}${path}?${new URLSearchParams(query)}`);
    const session = connect(url.origin, { ca: Buffer.from(caData, 'base64') });
    const stream = session.request({
      ':path': url.pathname + url.search,
      authorization: `Bearer ${token}`,
      ...headers,
    });
    stream.once('close', () => setImmediate(() => session.destroy()));
    const [answer] = await once(stream, 'response');
    return { headers: answer, stream };
  }
}
