import type { ClientHttp2Session } from 'node:http2';
import { Socket } from 'node:net';
import { Readable } from 'node:stream';
import { Deadline } from '../queue/Deadline';
import { Gatherer } from './Gatherer';
import { Http2Body } from './Http2Body';
import { Answer, Link } from './Link';
import { network } from './network';
import { Timings } from './Timings';

const MIB = 1024 * 1024;
/** Also what a watch that waits for its turn can hold in memory. */
const STREAM_WINDOW = MIB / 4;

/** Told whether the other end is still there. */
export interface Liveness {
  /** When anything last came from the server. */
  heardAt: number;
  silence(): Error;
}

const brokenOff = () =>
  Object.assign(new Error('closed'), { code: 'ECONNRESET' });

/** One HTTP/2 connection, pinged when it falls silent. */
export class Http2Link implements Link {
  private readonly session: ClientHttp2Session;
  private readonly running = new Set<Readable>();
  private readonly gatherer: Gatherer;
  private deadline?: Deadline;
  private destroyed = false;

  constructor(
    origin: string,
    private readonly socket: Socket,
    private readonly liveness: Liveness,
    private readonly timings: Timings,
    /** A guess until the server's first frame says it. */
    public streamLimit = 100,
  ) {
    // The default windows of 64 KiB would make a long list crawl over a distant link.
    this.session = network.http2.connect(origin, {
      createConnection: () => socket,
      settings: { initialWindowSize: STREAM_WINDOW, enablePush: false },
      maxSessionMemory: 64,
    });
    this.session.once(
      'connect',
      () => !this.session.destroyed && this.session.setLocalWindowSize(4 * MIB),
    );
    this.session.on('remoteSettings', ({ maxConcurrentStreams = Infinity }) => {
      this.streamLimit = Math.max(maxConcurrentStreams, 1);
    });
    // Requests past the limit would wait for a watch to end, so they are sent again.
    this.session.once('remoteSettings', () => {
      for (const body of [...this.running].slice(this.streamLimit))
        body.destroy(brokenOff());
    });
    // Each of its streams gets the error too.
    this.session.on('error', () => {});
    this.gatherer = new Gatherer(socket);
    this.session.once('close', () => {
      this.deadline?.cancel();
      this.gatherer.stop();
    });
    this.listen();
  }

  get usable(): boolean {
    return this.open && !this.session.closed;
  }

  get full(): boolean {
    return this.running.size >= this.streamLimit;
  }

  get open(): boolean {
    return !this.destroyed && !this.session.destroyed;
  }

  get(
    path: string,
    headers: Record<string, string | string[]>,
    signal: AbortSignal,
  ): Promise<Answer> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const stream = this.session.request({ ...headers, ':path': path });
      const body = new Http2Body(stream);
      const abort = () => body.destroy(signal.reason);
      signal.addEventListener('abort', abort);
      this.running.add(body);
      const answered = this.gatherer.awaitAnswer();
      let begun = false;
      stream.once('response', answer => {
        if (body.destroyed) return;
        begun = true;
        signal.removeEventListener('abort', abort);
        if (/[?&]watch=true/.test(path)) answered();
        resolve({ status: answer[':status'] ?? 0, headers: answer, body });
      });
      body.on('error', reject);
      stream.once('close', () => {
        signal.removeEventListener('abort', abort);
        this.running.delete(body);
        answered();
        if (!begun) reject(body.errored ?? brokenOff());
      });
    });
  }

  destroy(reason: Error): void {
    this.destroyed = true;
    this.deadline?.cancel();
    for (const body of this.running) body.destroy(reason);
    // Not at once, for the reason that `Http2Body` gives.
    setImmediate(() => {
      this.session.destroy(reason);
      // The session would wait for a peer that may never close its side.
      this.socket.destroy();
    });
  }

  retire(): void {
    this.session.close();
  }

  private listen(): void {
    this.deadline?.cancel();
    const { bytesRead } = this.socket;
    this.deadline = new Deadline(this.timings.ping, () => {
      if (this.usable && this.socket.bytesRead === bytesRead) this.ping();
      else if (this.open) this.listen();
    });
  }

  private ping(): void {
    const { bytesRead } = this.socket;
    this.deadline = new Deadline(this.timings.connect, () =>
      this.socket.bytesRead === bytesRead
        ? this.destroy(this.liveness.silence())
        : this.listen(),
    );
    this.session.ping(error => {
      if (error) return;
      this.liveness.heardAt = Date.now();
      this.listen();
    });
  }
}
