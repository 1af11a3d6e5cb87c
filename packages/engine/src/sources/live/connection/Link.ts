import { IncomingHttpHeaders } from 'node:http';
import { Readable } from 'node:stream';

export interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  /** Destroying it ends the request. */
  body: Readable;
}

/** A way to send GET requests to one server. */
export interface Link {
  /** False once it takes no new request, though some may still be running. */
  readonly usable: boolean;
  /** The server allows no further request on it until one has ended. */
  readonly full: boolean;
  /** Whether anything is left to destroy. */
  readonly open: boolean;
  /** `signal` gives up the wait for the headers. */
  get(
    path: string,
    headers: Record<string, string | string[]>,
    signal: AbortSignal,
  ): Promise<Answer>;
  /** Fails every running request with `reason`. */
  destroy(reason: Error): void;
  /** Lets running requests end, and then closes. */
  retire(): void;
}
