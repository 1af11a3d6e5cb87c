import { setMaxListeners } from 'node:events';
import { PassThrough, pipeline } from 'node:stream';
import { isRecord } from '../../../core/shape';
import { Steps } from '../../../core/Steps';
import { SECOND } from '../../../core/time';
import { Deadline } from '../queue/Deadline';
import { Lane } from '../queue/Lane';
import { noticeStalls } from '../queue/ownTime';
import { ClusterClock } from './ClusterClock';
import { ClusterConnection, ClusterCredentials } from './ClusterConnection';
import { CredentialCache } from './CredentialCache';
import {
  displayUrl,
  explainNetworkError,
  explainStatus,
  noAnswer,
} from './explain';
import { Answer } from './Link';
import { parseList } from './parseList';
import { free, readBody } from './readBody';
import { asReadError, ReadError } from './ReadError';
import { readLines } from './readLines';
import { Timings } from './Timings';
import { Transport } from './Transport';
import { pause } from '../queue/waiting';

const BODY_LIMIT_MIB = 64;
const GZIP = { 'accept-encoding': 'gzip' };
/** The waits before a request that was broken off is sent again. Each new connection may be told to go away too. */
const RESEND_AFTER_MS = [0, 0, 25, 50, 100, 200];
const THROTTLED_RETRIES = 3;
/** A longer wait is left to the caller, which can say meanwhile that it is behind. */
const THROTTLED_WAIT_LIMIT = 5 * SECOND;

interface RequestOptions {
  /** Statuses besides 200 that are an answer rather than an error. */
  accept?: readonly number[];
  /** Fail on a 429 rather than wait, which would spoil a timing. */
  impatient?: boolean;
  /** Wait for the answer until this aborts, rather than for the usual time. */
  until?: AbortSignal;
}

/** Sends GET requests, and no others, to one API server. Every failure is a `ReadError`. */
export class ApiClient {
  readonly clock = new ClusterClock();
  readonly lane = new Lane();
  /** When anything last came from the server, by this machine's clock. */
  heardAt = 0;
  /** As `minorVersion` gives it, once the server has told. */
  serverMinor?: number;
  private readonly where: string;
  private readonly transport: Transport;
  private readonly credentials: CredentialCache;
  private readonly closing = new AbortController();

  constructor(
    readonly connection: ClusterConnection,
    readonly timings: Timings,
  ) {
    this.where = `The API server at ${displayUrl(connection.server)}`;
    this.transport = new Transport(connection, this, timings);
    this.credentials = new CredentialCache(connection, timings);
    setMaxListeners(0, this.closing.signal);
    noticeStalls(this.closed);
  }

  /** Aborts when the client is closed. */
  get closed(): AbortSignal {
    return this.closing.signal;
  }

  get handshake(): Transport['handshake'] {
    return this.transport.handshake;
  }

  get credentialValidity(): CredentialCache['validity'] {
    return this.credentials.validity;
  }

  async shakeHands(): ReturnType<Transport['shakeHands']> {
    return this.transport.shakeHands(await this.credentials.get());
  }

  async text(path: string, options: RequestOptions = {}): Promise<string> {
    return (await this.fetch(path, options))().toString();
  }

  /** Hands a list's items to `take` when it is this cluster's turn, and resolves to the list's metadata. */
  async page(
    path: string,
    take: (item: unknown) => void,
    urgent: boolean,
  ): Promise<unknown> {
    const bytes = await this.fetch(path, {});
    return this.lane.read(this.readPage(bytes, take), urgent);
  }

  /** The lines of a long answer that begin with one of `prefixes`. */
  async lines(path: string, prefixes: readonly string[]): Promise<string[]> {
    return this.resending(async () =>
      readLines(await this.open(path, GZIP, {}), prefixes, {
        timeoutMs: this.timings.request,
      }).catch(error => Promise.reject(this.explain(error))),
    );
  }

  async json(path: string): Promise<Record<string, unknown>> {
    return this.parse(await this.text(path));
  }

  /** Uncompressed, since a proxy that compresses holds data back. */
  async stream(path: string): Promise<Answer['body']> {
    return (await this.resending(() => this.open(path, {}, {}))).body;
  }

  /** As `stream`, but behind a proxy that holds headers back, a refusal comes later, as the stream's error. */
  async watch(path: string): Promise<Answer['body']> {
    if (!this.connection.holdsBackWatchHeaders) return this.stream(path);
    const ended = new AbortController();
    const changes = new PassThrough()
      .on('error', () => {})
      .once('close', () => ended.abort());
    this.resending(() => this.open(path, {}, { until: ended.signal })).then(
      ({ body }) =>
        changes.destroyed ? body.destroy() : pipeline(body, changes, () => {}),
      error => changes.destroy(error),
    );
    return changes;
  }

  parse(text: string): Record<string, unknown> {
    try {
      const value: unknown = JSON.parse(text);
      if (isRecord(value)) return value;
    } catch {
      // The parser's message would quote the text.
    }
    throw this.malformed();
  }

  malformed(): ReadError {
    return new ReadError(
      `${this.where} sent an answer that is cut short or is not Kubernetes JSON. Check the address, and any proxy or login page in front of it.`,
    );
  }

  silence(): ReadError {
    return noAnswer(this.where);
  }

  explain(error: unknown): ReadError {
    return explainNetworkError(error, this.where, this.credentials.redact);
  }

  refusal(status: number, body: string, retryAfter?: string): ReadError {
    return explainStatus(
      { status, body, retryAfter, anonymous: !this.connection.credentials },
      this.where,
      this.credentials.redact,
    );
  }

  /** Fails every running request, watches too, so that each starts over on a new connection. */
  reset(reason: ReadError): void {
    this.transport.reset(reason);
  }

  close(): void {
    this.closing.abort();
    this.transport.close();
  }

  /**
   * A server may end a connection just as a request is sent on it: with GOAWAY,
   * by refusing the stream, or by closing one that was idle. A GET is safe to repeat.
   */
  private async resending<T>(request: () => Promise<T>): Promise<T> {
    for (const wait of RESEND_AFTER_MS) {
      try {
        return await request();
      } catch (error) {
        if (!asReadError(error).details.brokenOff) throw error;
      }
      await pause(wait, this.closed);
    }
    return request();
  }

  private *readPage(
    bytes: () => Buffer,
    take: (item: unknown) => void,
  ): Steps<unknown> {
    if (this.closed.aborted) throw new ReadError('Reading was stopped.');
    const list = bytes();
    const pieces = parseList(list);
    let piece = pieces.next();
    for (; !piece.done; piece = pieces.next()) {
      piece.value.forEach(take);
      yield;
    }
    free(list);
    const { items, metadata } = this.parse(piece.value);
    if (items !== null && !Array.isArray(items)) throw this.malformed();
    items?.forEach(take);
    return metadata;
  }

  private fetch(path: string, options: RequestOptions): Promise<() => Buffer> {
    return this.resending(async () =>
      this.read(await this.open(path, GZIP, options)),
    );
  }

  private async read(answer: Answer): Promise<() => Buffer> {
    const bytes = await readBody(answer, {
      mebibytes: BODY_LIMIT_MIB,
      timeoutMs: this.timings.request,
    }).catch(error => Promise.reject(this.explain(error)));
    return () => {
      try {
        return bytes();
      } catch (error) {
        throw this.explain(error);
      }
    };
  }

  private async open(
    path: string,
    headers: Record<string, string>,
    { accept = [], impatient, until }: RequestOptions,
  ): Promise<Answer> {
    for (let attempt = 0; ; attempt++) {
      if (this.closed.aborted) throw new ReadError('Reading was stopped.');
      const credentials = await this.credentials.get();
      const answer = await this.send(path, headers, credentials, until);
      const { status } = answer;
      const accepted = status === 200 || accept.includes(status);
      // A proxy answers 5xx for a server that is gone.
      if (accepted || status < 500) this.heardAt = Date.now();
      if (accepted) return answer;

      const error = this.refusal(
        status,
        (await this.read(answer))().toString(),
        answer.headers['retry-after'],
      );
      if (
        status === 401 &&
        attempt === 0 &&
        (await this.credentials.replace(credentials))
      )
        continue;
      const wait = error.details.retryAfterMs ?? SECOND;
      if (
        status !== 429 ||
        impatient ||
        attempt >= THROTTLED_RETRIES ||
        wait > THROTTLED_WAIT_LIMIT
      )
        throw error;
      await pause(wait * (1 + 0.2 * Math.random()), this.closed);
    }
  }

  private async send(
    path: string,
    headers: Record<string, string>,
    credentials: ClusterCredentials,
    until?: AbortSignal,
  ): Promise<Answer> {
    const timeout = new AbortController();
    const deadline = new Deadline(this.timings.request, () => timeout.abort());
    try {
      const all = Object.entries({
        accept: 'application/json, */*',
        'user-agent': 'cluster-health',
        ...headers,
        ...this.connection.headers,
        ...credentials.headers,
        ...(credentials.token && {
          authorization: `Bearer ${credentials.token}`,
        }),
      }).map(([name, value]) => [name.toLowerCase(), value]);
      return await this.transport.withLink(credentials, async link => {
        const base = new URL(this.connection.server).pathname.replace(
          /\/+$/,
          '',
        );
        const sentAt = Date.now();
        const answer = await link.get(
          base + path,
          Object.fromEntries(all),
          until ?? timeout.signal,
        );
        // Other answers may come from a proxy, with a clock of its own.
        if (answer.status === 200)
          this.clock.observe(answer.headers.date, sentAt, Date.now());
        return answer;
      });
    } catch (error) {
      throw timeout.signal.aborted && !until
        ? this.silence()
        : this.explain(error);
    } finally {
      deadline.cancel();
    }
  }
}
