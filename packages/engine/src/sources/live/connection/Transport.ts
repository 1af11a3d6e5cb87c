import { setMaxListeners } from 'node:events';
import { TLSSocket } from 'node:tls';
import { ClusterConnection, ClusterCredentials } from './ClusterConnection';
import { dial } from './dial';
import { Http1Link } from './Http1Link';
import { Http2Link, Liveness } from './Http2Link';
import { Link } from './Link';
import { ReadError } from './ReadError';
import { Timings } from './Timings';

/** Keeps a link to one API server: HTTP/2 where the server offers it, else HTTP/1.1. */
export class Transport {
  private current?: Link;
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

  /** A client certificate belongs to a connection, so a new certificate takes a new link. */
  async link(credentials: ClusterCredentials): Promise<Link> {
    this.closing.signal.throwIfAborted();
    if (this.current?.usable && this.cert === credentials.cert)
      return this.current;
    this.connecting ??= this.connect(credentials).finally(() => {
      this.connecting = undefined;
    });
    return this.connecting;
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
    const http2 = (socket as TLSSocket).alpnProtocol === 'h2';
    if (!http2 || signal.aborted) socket.destroy();
    signal.throwIfAborted();
    const link = http2
      ? new Http2Link(origin, socket, this.liveness, this.timings)
      : new Http1Link(host, () => open('http/1.1'));
    if (this.current?.usable) this.current.retire();
    this.current = link;
    this.cert = credentials.cert;
    this.links = [...this.links.filter(each => each.open), link];
    return link;
  }
}
