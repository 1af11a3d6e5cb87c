import { Socket } from 'node:net';

/** A connection rests this long for each that the process has, and not at all while they are few. */
const REST_MS = { each: 1, least: 50, most: 500 };
/** So much at once is a burst, which is read without a rest. */
const BURST_BYTES = 32 * 1024;

let connections = 0;

/** HTTP/2 reads from this, past the socket's `pause`. A Node.js without it reads all the time. */
function handleOf(socket: Socket) {
  return (socket as { _handle?: { readStart?(): void; readStop?(): void } })
    ._handle;
}

/**
 * Reads a connection at intervals while it carries only watches. A large fleet renews thousands of
 * leases a second, and waking up for each costs more than reading it.
 */
export class Gatherer {
  private awaited = 0;
  private timer?: NodeJS.Timeout;
  private stopped = false;

  constructor(private readonly socket: Socket) {
    connections++;
    this.listen();
  }

  /** Reads without a rest until the returned function is called. */
  awaitAnswer(): () => void {
    let answered = false;
    this.awaited++;
    handleOf(this.socket)?.readStart?.();
    return () => {
      if (!answered) this.awaited--;
      answered = true;
    };
  }

  stop(): void {
    if (!this.stopped) connections--;
    this.stopped = true;
    clearTimeout(this.timer);
    // It has yet to hear the other end close.
    handleOf(this.socket)?.readStart?.();
  }

  private listen(): void {
    const { socket } = this;
    const { bytesRead } = socket;
    handleOf(socket)?.readStart?.();
    // What has gathered is read before this runs.
    setImmediate(() => {
      if (this.stopped) return;
      const ms = Math.min(connections * REST_MS.each, REST_MS.most);
      const isQuiet =
        !this.awaited && socket.bytesRead - bytesRead < BURST_BYTES;
      const rests = isQuiet && ms >= REST_MS.least;
      if (rests) handleOf(socket)?.readStop?.();
      this.timer = setTimeout(
        () => this.listen(),
        rests ? ms : REST_MS.most,
      ).unref();
    });
  }
}
