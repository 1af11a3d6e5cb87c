import { freePort, ServerProcess } from '@cluster-health/scripts';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

interface Alert {
  labels: Record<string, string>;
  annotations: Record<string, string>;
  updatedAt: string;
}

/** A real Alertmanager on loopback, without gossip, that passes every alert to a webhook. */
export class Alertmanager {
  static async create(webhookUrl: string): Promise<Alertmanager> {
    const alertmanager = new Alertmanager(await freePort(), webhookUrl);
    await alertmanager.start();
    return alertmanager;
  }

  readonly url: string;
  private server?: ServerProcess;

  private constructor(
    private readonly port: number,
    private readonly webhookUrl: string,
  ) {
    this.url = `http://127.0.0.1:${port}`;
  }

  async start(): Promise<void> {
    const folder = mkdtempSync(join(tmpdir(), 'cluster-health-alertmanager-'));
    const config = {
      route: {
        receiver: 'pager',
        group_by: ['...'],
        group_wait: '0s',
        group_interval: '1s',
      },
      receivers: [
        { name: 'pager', webhook_configs: [{ url: this.webhookUrl }] },
      ],
    };
    writeFileSync(join(folder, 'alertmanager.yml'), JSON.stringify(config));
    this.server = await ServerProcess.start(
      [
        'alertmanager',
        '--config.file=alertmanager.yml',
        '--storage.path=data',
        '--cluster.listen-address=',
        `--web.listen-address=127.0.0.1:${this.port}`,
      ],
      { cwd: folder, readyUrl: `${this.url}/-/ready` },
    );
    void this.server.ended.then(() =>
      rmSync(folder, { recursive: true, force: true }),
    );
  }

  /** Those that fire. */
  async alerts(): Promise<Alert[]> {
    return (await fetch(`${this.url}/api/v2/alerts`)).json() as Promise<
      Alert[]
    >;
  }

  async stop(): Promise<void> {
    await this.server?.kill();
  }
}
