import { once } from 'node:events';
import { AddressInfo, connect, createServer, Socket } from 'node:net';

/** Passes loopback connections on to another loopback port, as a network that can be made bad. */
export class TcpRelay {
  static async start(targetPort: number): Promise<TcpRelay> {
    const relay = new TcpRelay(targetPort);
    await once(relay.server.listen(0, '127.0.0.1'), 'listening');
    return relay;
  }

  /** While set, nothing gets through and nothing is closed. A connection that lost data stays dead. */
  dropping = false;
  /** Added to the way back. */
  delayMs = 0;
  /** How many have been made in all. */
  connections = 0;
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer({ noDelay: true }, socket =>
    this.accept(socket),
  );

  private constructor(private readonly targetPort: number) {}

  get port(): number {
    return (this.server.address() as AddressInfo).port;
  }

  get openConnections(): number {
    return Math.ceil(this.sockets.size / 2);
  }

  /** Ends every open connection. */
  cut(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  async stop(): Promise<void> {
    this.cut();
    await new Promise(resolve => this.server.close(resolve));
  }

  private accept(client: Socket): void {
    const target = connect({
      port: this.targetPort,
      host: '127.0.0.1',
      noDelay: true,
    });
    let dead = false;
    this.connections++;
    const relay = (from: Socket, to: Socket) => {
      let queue: Promise<unknown> = Promise.resolve();
      const inTurn = (step: () => unknown) => {
        const delay =
          from === target && this.delayMs
            ? new Promise(resolve => setTimeout(resolve, this.delayMs))
            : undefined;
        queue = queue.then(() => delay).then(step);
      };
      this.sockets.add(from);
      from.on('error', () => {});
      from.on('data', chunk => {
        dead ||= this.dropping;
        if (!dead) inTurn(() => to.write(chunk));
      });
      from.on('close', () => {
        this.sockets.delete(from);
        if (!dead || from === client) inTurn(() => to.destroySoon());
      });
    };
    relay(client, target);
    relay(target, client);
  }
}
