import { once } from 'node:events';
import { IncomingHttpHeaders, OutgoingHttpHeaders } from 'node:http';
import {
  createSecureServer,
  Http2SecureServer,
  Http2ServerRequest,
  Http2ServerResponse,
  ServerHttp2Stream,
} from 'node:http2';
import { Agent, request } from 'node:https';
import { AddressInfo } from 'node:net';
import { Duplex, pipeline } from 'node:stream';
import { KeyPair } from './Authority';
import { Lab } from './Lab';
import { TcpRelay } from './TcpRelay';

const NOT_PASSED_ON =
  /^(:|host$|connection$|keep-alive$|transfer-encoding$|content-length$)/;

/** A request, and the ways to answer it. */
export interface Exchange {
  path: string;
  query: URLSearchParams;
  isWatch: boolean;
  headers: IncomingHttpHeaders;
  /** Passes it on to the API server, perhaps changing the answer's headers or body. */
  forward(changes?: { headers?: OutgoingHttpHeaders; body?: Duplex }): void;
  reply(status: number, body: string, headers?: OutgoingHttpHeaders): void;
  /** Answers with a Status object, as the API server does. */
  refuse(status: number, message: string, headers?: OutgoingHttpHeaders): void;
  /** Ends it abruptly, wherever it has got to. */
  abort(): void;
  /** Of an HTTP/2 request. */
  stream?: ServerHttp2Stream;
}

function passedOn(headers: IncomingHttpHeaders): OutgoingHttpHeaders {
  return Object.fromEntries(
    Object.entries(headers).filter(([name]) => !NOT_PASSED_ON.test(name)),
  );
}

/** Stands between a reader and a lab's API server, ending TLS, so that a test can spoil any part of the way. */
export class FaultProxy {
  static async start(lab: Lab, { http2 = true } = {}): Promise<FaultProxy> {
    const server = createSecureServer({
      ...(await lab.authority.issue('proxy')),
      allowHTTP1: true,
      ...(!http2 && { ALPNCallback: () => 'http/1.1' }),
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return new FaultProxy(
      lab,
      server,
      await TcpRelay.start((server.address() as AddressInfo).port),
    );
  }

  /** Every request so far. */
  readonly requests: Exchange[] = [];
  /** Returns true if it has dealt with the request, or means to leave it unanswered. */
  intercept?: (exchange: Exchange) => boolean | undefined;
  private readonly running = new Set<Exchange>();
  private readonly agent: Agent;

  private constructor(
    private readonly lab: Lab,
    private readonly server: Http2SecureServer,
    /** What the reader connects to. */
    readonly network: TcpRelay,
  ) {
    this.agent = new Agent({ ca: lab.authority.cert, keepAlive: true });
    server.on('request', (incoming, response) =>
      this.handle(incoming, response),
    );
  }

  get url(): string {
    return `https://127.0.0.1:${this.network.port}`;
  }

  /** The watches that are open now. */
  get watches(): Exchange[] {
    return [...this.running].filter(each => each.isWatch);
  }

  /** Answers the requests that `when` picks with `how`, and ends the watches among them that are open. */
  spoil(
    when: (exchange: Exchange) => boolean,
    how: (exchange: Exchange) => void,
  ): void {
    this.intercept = exchange => {
      const picked = when(exchange);
      if (picked) how(exchange);
      return picked;
    };
    for (const watch of this.watches.filter(when)) watch.abort();
  }

  /** Lets everything through again. */
  mend(): void {
    this.intercept = undefined;
    this.network.dropping = false;
  }

  /** For connections made from now on. */
  useCertificate(keyPair: KeyPair): void {
    this.server.setSecureContext({ cert: keyPair.cert, key: keyPair.key });
  }

  async stop(): Promise<void> {
    await this.network.stop();
    this.server.close();
    this.agent.destroy();
  }

  private handle(
    incoming: Http2ServerRequest,
    response: Http2ServerResponse,
  ): void {
    const { pathname, searchParams } = new URL(incoming.url, this.url);
    const exchange: Exchange = {
      path: pathname,
      query: searchParams,
      isWatch: searchParams.has('watch'),
      headers: incoming.headers,
      stream: incoming.stream,
      forward: (changes = {}) => {
        const headers = passedOn(incoming.headers);
        const upstream = request(
          `${this.lab.server}${incoming.url}`,
          { headers, agent: this.agent },
          answer => {
            response.writeHead(answer.statusCode ?? 502, {
              ...passedOn(answer.headers),
              ...changes.headers,
            });
            // HTTP/1.1 would hold the headers back until the first change.
            (response as { flushHeaders?(): void }).flushHeaders?.();
            pipeline(
              [answer, ...(changes.body ? [changes.body] : []), response],
              error => error && exchange.abort(),
            );
          },
        );
        upstream.on('error', () =>
          response.headersSent
            ? exchange.abort()
            : exchange.reply(502, 'Bad Gateway'),
        );
        response.once('close', () => upstream.destroy());
        upstream.end();
      },
      reply: (status, body, headers) =>
        void response.writeHead(status, headers).end(body),
      refuse: (code, message, headers) =>
        exchange.reply(
          code,
          JSON.stringify({ kind: 'Status', code, message }),
          headers,
        ),
      abort: () => response.destroy(new Error('aborted')),
    };
    this.requests.push(exchange);
    this.running.add(exchange);
    response
      .on('error', () => {})
      .once('close', () => this.running.delete(exchange));
    if (!this.intercept?.(exchange)) exchange.forward();
  }
}
