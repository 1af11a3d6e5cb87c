import { setMaxListeners } from 'node:events';
import { TLSSocket } from 'node:tls';
import { Probes } from '../../../core/Probes';
import { ClusterConnection, ClusterCredentials } from './ClusterConnection';
import { dial } from './dial';
import { Http1Link } from './Http1Link';
import { Http2Link, Liveness } from './Http2Link';
import { Link } from './Link';
import { ReadError } from './ReadError';
import { Timings } from './Timings';
import { peerValidities } from './validities';

/**
 * Keeps as many links to one API server as its requests take: HTTP/2 where the server offers it, else HTTP/1.1.
 *
 * Not undici: 7 opens a connection for each watch. 8 shares one, but takes a quarter more heap for it, adds 0.1 s to
 * the CLI's start, and after a GOAWAY no longer closes it. Its NO_PROXY knows no CIDR ranges, and its SOCKS5 is experimental.
 */
export class Transport {
  /** Of the newest link. */
  handshake?: Pick<Probes, 'certificates'>;
  private cert?: string;
  private connecting?: Promise<Link>;
  private links: Link[] = [];
  private readonly closing = new AbortController();

  constructor(
    private readonly connection: ClusterConnection,
    private readonly liveness: Liveness,
    private readonly timings: Timings,
  ) {
    setMaxListeners(0, this.closing.signal);
  }

  /** Calls `send` with a link that has room for one request, which it must make at once. */
  async withLink<T>(
    credentials: ClusterCredentials,
    send: (link: Link) => Promise<T>,
  ): Promise<T> {
    this.closing.signal.throwIfAborted();
    // A client certificate belongs to a connection, so a new certificate takes a new link.
    let link =
      this.cert === credentials.cert &&
      this.links.find(each => each.usable && !each.full);
    while (!link || link.full) {
      this.connecting ??= this.connect(credentials).finally(() => {
        this.connecting = undefined;
      });
      link = await this.connecting;
    }
    return send(link);
  }

  /** Connects just to see the server's certificates. */
  async shakeHands(
    credentials: ClusterCredentials,
  ): Promise<Probes['certificates']> {
    const socket = await dial(this.connection, credentials, {
      protocols: ['http/1.1'],
      timeoutMs: this.timings.connect,
      signal: this.closing.signal,
    });
    const certificates = peerValidities(socket);
    socket.destroy();
    return certificates;
  }

  /** Fails every running request. The next one connects anew. */
  reset(reason: Error): void {
    for (const link of this.links.splice(0)) link.destroy(reason);
  }

  close(): void {
    const reason = new ReadError('Reading was stopped.');
    this.closing.abort(reason);
    this.reset(reason);
  }

  private async connect(credentials: ClusterCredentials): Promise<Link> {
    const { server } = this.connection;
    if (!/^https?:\/\//.test(server) || !URL.canParse(server)) {
      throw new ReadError(
        'The cluster’s address must be a URL that begins with https:// or http://.',
      );
    }
    const { origin, host } = new URL(server);
    const { signal } = this.closing;
    const open = (...protocols: string[]) =>
      dial(this.connection, credentials, {
        protocols,
        timeoutMs: this.timings.connect,
        signal,
      });

    const socket = await open('h2', 'http/1.1');
    this.handshake = { certificates: peerValidities(socket) };
    const http2 = (socket as TLSSocket).alpnProtocol === 'h2';
    if (!http2 || signal.aborted) socket.destroy();
    signal.throwIfAborted();
    const last = this.links.at(-1);
    const limit = last instanceof Http2Link ? last.streamLimit : undefined;
    const link = http2
      ? new Http2Link(origin, socket, this.liveness, this.timings, limit)
      : new Http1Link(host, () => open('http/1.1'));
    if (this.cert !== credentials.cert)
      for (const each of this.links) if (each.usable) each.retire();
    this.cert = credentials.cert;
    this.links = [...this.links.filter(each => each.open), link];
    return link;
  }
}
