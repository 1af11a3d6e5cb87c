import { CHANGED_CHANNEL } from '@cluster-health/backstage-plugin-cluster-health-common';
import { once } from 'node:events';
import { Backend, FLEET_PATH } from './Backend';

/** As the fleet page does, beside listening for signals. */
const POLL_MS = 10_000;

/** Open pages without a browser: each sends the requests that a page would. */
export class Viewers {
  /** Each calls `load` at that interval, and their turns are evenly spread. */
  static polling(
    count: number,
    everyMs: number,
    load: () => Promise<unknown>,
  ): Viewers {
    const viewers = new Viewers(load);
    let turn = 0;
    const start = Date.now();
    const timer = setInterval(() => {
      while (start + (turn * everyMs) / count <= Date.now())
        viewers.refresh(turn++ % count);
    }, 20);
    viewers.cleanUps.push(() => clearInterval(timer));
    return viewers;
  }

  static async ofFleetPage(count: number, backend: Backend): Promise<Viewers> {
    const viewers = Viewers.polling(count, POLL_MS, () =>
      backend.request(FLEET_PATH),
    );
    for (let viewer = 0; viewer < count; viewer++) {
      const socket = new WebSocket(
        `${backend.url.replace('http', 'ws')}/api/signals`,
        backend.token,
      );
      viewers.cleanUps.push(() => socket.close());
      await once(socket, 'open');
      socket.addEventListener('message', () => viewers.refresh(viewer));
      socket.send(
        JSON.stringify({ action: 'subscribe', channel: CHANGED_CHANNEL }),
      );
    }
    return viewers;
  }

  private answers = 0;
  private failures: unknown[] = [];
  private readonly waiting = new Set<number>();
  private readonly cleanUps: (() => void)[] = [];

  private constructor(private readonly load: () => Promise<unknown>) {}

  /** How many answers they have had since this was last called. A busy machine drops a connection now and then, but no more. */
  takeAnswers(): number {
    const { answers, failures } = this;
    this.answers = 0;
    this.failures = [];
    if (failures.length > 2 + answers / 50) throw failures[0];
    return answers;
  }

  stop(): void {
    this.cleanUps.forEach(cleanUp => cleanUp());
  }

  private async refresh(viewer: number): Promise<void> {
    if (this.waiting.has(viewer)) return;
    this.waiting.add(viewer);
    try {
      await this.load();
      this.answers++;
    } catch (error) {
      this.failures.push(error);
    }
    this.waiting.delete(viewer);
  }
}
