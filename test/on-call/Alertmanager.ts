import { freePort, ServerProcess } from '@cluster-health/scripts';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

interface Alert {
  labels: Record<string, string>;
  annotations: Record<string, string>;
  updatedAt: string;
  endsAt: string;
  receivers: { name: string }[];
  status: { state: string; silencedBy: string[]; inhibitedBy: string[] };
}

/** What kube-prometheus ships with. OpenShift has the first two. */
const STOCK_INHIBIT_RULES = [
  [
    'severity = critical',
    'severity =~ warning|info',
    ['namespace', 'alertname'],
  ],
  ['severity = warning', 'severity = info', ['namespace', 'alertname']],
  ['alertname = InfoInhibitor', 'severity = info', ['namespace']],
].map(([source, target, equal]) => ({
  source_matchers: [source],
  target_matchers: [target],
  equal,
}));

/** A real Alertmanager on loopback, without gossip and with the stock inhibit rules, that passes every alert to a webhook. */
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
        routes: [
          {
            receiver: 'team',
            matchers: [
              'alertname = ClusterHealthIncident',
              'check = leader-lease-expired',
              'cluster = b',
              'incident =~ [0-9a-f]+',
              'owner = group:default/sre',
              'severity = warning',
            ],
          },
        ],
      },
      inhibit_rules: STOCK_INHIBIT_RULES,
      receivers: ['pager', 'team'].map(name => ({
        name,
        webhook_configs: [{ url: this.webhookUrl }],
      })),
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
