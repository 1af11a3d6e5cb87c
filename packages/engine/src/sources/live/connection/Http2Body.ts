import type { ClientHttp2Stream } from 'node:http2';
import { Readable } from 'node:stream';

/**
 * An HTTP/2 stream's data, as a stream that may be destroyed at any time.
 *
 * Node.js runs listeners, and the promises that they settle, while nghttp2 is in the middle of a frame.
 * Ending a stream or its session there frees what nghttp2 still uses (nodejs/node#64113), so it waits for a turn of its own.
 */
export class Http2Body extends Readable {
  constructor(private readonly stream: ClientHttp2Stream) {
    super();
    stream
      .on('data', chunk => this.push(chunk) || stream.pause())
      // It also ends when its connection is cut.
      .on('end', () => (stream.destroyed ? this.destroy() : this.push(null)))
      .on('error', error => this.destroy(error))
      .on('close', () => stream.readableEnded || this.destroy());
  }

  /** Gives all that has come, in either buffer, so that no judgement falls between the two. */
  override read(size?: number): Buffer | null {
    if (size === undefined && this.stream.isPaused()) this.stream.read();
    return super.read(size);
  }

  override _read(): void {
    this.stream.resume();
  }

  override _destroy(
    error: Error | null,
    done: (error: Error | null) => void,
  ): void {
    setImmediate(() => {
      this.stream.destroy();
      done(error);
    });
  }
}
