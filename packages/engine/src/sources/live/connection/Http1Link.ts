import type { ClientRequest, IncomingMessage } from 'node:http';
import { Socket } from 'node:net';
import { Duplex } from 'node:stream';
import { Answer, Link } from './Link';
import { network } from './network';

/** HTTP/1.1: a connection for each watch, and a few kept open for other requests. */
export class Http1Link implements Link {
  usable = true;
  readonly full = false;
  private readonly agent = new network.http.Agent({
    keepAlive: true,
    keepAliveMsecs: 15_000,
    maxFreeSockets: 2,
  });
  private readonly running = new Map<
    ClientRequest,
    IncomingMessage | undefined
  >();

  /** `dial` does TLS too, so the agent need not know of it. */
  constructor(
    private readonly host: string,
    dial: () => Promise<Socket>,
  ) {
    const createConnection = (
      _options: unknown,
      done: (error: Error | null, socket?: Duplex) => void,
    ) => {
      dial().then(socket => done(null, socket), done);
    };
    Object.assign(this.agent, { createConnection });
  }

  get open(): boolean {
    return this.usable || this.running.size > 0;
  }

  get(
    path: string,
    headers: Record<string, string | string[]>,
    signal: AbortSignal,
  ): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const sent = network.http.request({
        agent: this.agent,
        path,
        headers: { ...headers, host: this.host },
        signal,
      });
      this.running.set(sent, undefined);
      sent.on('response', body => {
        this.running.set(
          sent,
          body.on('error', () => {}),
        );
        resolve({ status: body.statusCode ?? 0, headers: body.headers, body });
      });
      sent.on('error', reject);
      sent.on('close', () => {
        this.running.delete(sent);
        if (!this.open) this.agent.destroy();
      });
      sent.end();
    });
  }

  destroy(reason: Error): void {
    this.usable = false;
    for (const [sent, body] of this.running) (body ?? sent).destroy(reason);
    this.agent.destroy();
  }

  retire(): void {
    this.usable = false;
    if (!this.open) this.agent.destroy();
  }
}
