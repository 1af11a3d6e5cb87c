import { freePort, repoRoot } from '@cluster-health/scripts';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { AdminClient } from './AdminClient';
import { Authority } from './Authority';
import { Api, installApi } from './customResources';
import { afterExit, Daemon } from './Daemon';

import { kubeconfigOf } from './kubeconfigOf';
import { startEtcd } from './startEtcd';
import { waitFor } from './waitFor';

export const DEPLOY_DIR = join(repoRoot, 'deploy');

export interface LabOptions {
  /** The CRDs to install; none by default. */
  apis?: Api[];
  /** Also run the controller manager and the scheduler. */
  controllers?: boolean;
  /** False lets everyone do everything, as MicroK8s does by default. */
  rbac?: boolean;
  /** Of an etcd that is running: another lab's `etcdUrl`, or a proxy for it. The labs share no objects. */
  etcdUrl?: string;
  /** Further flags of the API server. */
  flags?: Record<string, string>;
}

/** `reader` is the shipped ServiceAccount, with the shipped ClusterRole only. `nobody` has no rights. */
export type Identity = 'admin' | 'reader' | 'nobody';

/** A real etcd and API server on loopback, with no kubelet. */
export class Lab {
  static async start(options: LabOptions = {}): Promise<Lab> {
    const lab = new Lab(
      await freePort(),
      await Authority.create('lab-ca'),
      options,
    );
    try {
      await lab.boot();
    } catch (error) {
      await lab.stop();
      throw error;
    }
    return lab;
  }

  /** Holds keys, kubeconfigs and logs, and is removed with the lab. */
  readonly dir = mkdtempSync(join(tmpdir(), 'cluster-health-lab-'));
  readonly server: string;
  readonly admin: AdminClient;
  readonly tokens: Record<Identity, string> = {
    admin: randomBytes(16).toString('hex'),
    nobody: randomBytes(16).toString('hex'),
    reader: '',
  };
  etcdUrl = '';
  private apiServer?: Daemon;
  private readonly cleanUps: (() => unknown)[] = [];

  private constructor(
    readonly port: number,
    readonly authority: Authority,
    private readonly options: LabOptions,
  ) {
    this.server = `https://127.0.0.1:${port}`;
    this.admin = new AdminClient(
      this.server,
      authority.cert,
      this.tokens.admin,
    );
    this.onStop(afterExit('sleep 1; rm -rf "$0"', this.dir));
    this.onStop(() => rmSync(this.dir, { recursive: true, force: true }));
  }

  /** What the engine needs in order to read this cluster. */
  connection(identity: Identity = 'reader'): {
    server: string;
    caData: string;
    credentials(): Promise<{ token: string }>;
  } {
    return {
      server: this.server,
      caData: Buffer.from(this.authority.cert).toString('base64'),
      credentials: async () => ({ token: this.tokens[identity] }),
    };
  }

  /** Writes a kubeconfig with one context, and returns its path. */
  kubeconfig(identity: Identity = 'reader', context = 'lab'): string {
    const { server, caData } = this.connection();
    return this.write(
      `${identity}-${encodeURIComponent(context)}.kubeconfig`,
      kubeconfigOf({
        name: context,
        server,
        caData,
        user: { token: this.tokens[identity] },
      }),
    );
  }

  /** Writes a file into the lab's folder, and returns its path. A program that reads it meanwhile never finds it empty. */
  write(name: string, content: string): string {
    const path = join(this.dir, name);
    writeFileSync(`${path}.new`, content, { mode: 0o600 });
    renameSync(`${path}.new`, path);
    return path;
  }

  /** A token of the shipped ServiceAccount. Each call gives another. */
  async newReaderToken(): Promise<string> {
    const { status } = await this.admin.request<{ status: { token: string } }>(
      'POST',
      '/api/v1/namespaces/cluster-health/serviceaccounts/cluster-health/token',
      { spec: { expirationSeconds: 30 * 24 * 3600 } },
    );
    return status.token;
  }

  async stopApiServer(): Promise<void> {
    await this.apiServer?.stop();
    this.apiServer = undefined;
  }

  /** On the same port and with the same objects as before. */
  async startApiServer(): Promise<void> {
    const file = (name: string) => join(this.dir, name);
    this.apiServer ??= new Daemon(
      'kube-apiserver',
      {
        'etcd-servers': this.etcdUrl,
        'etcd-prefix': `/${basename(this.dir)}`,
        'bind-address': '127.0.0.1',
        'advertise-address': '127.0.0.1',
        'secure-port': this.port,
        // Webhooks and APIServices are dialled at their cluster IP, so on loopback.
        'service-cluster-ip-range': '127.26.0.0/24',
        'enable-aggregator-routing': false,
        'endpoint-reconciler-type': 'none',
        'service-account-issuer': 'https://kubernetes.default.svc',
        ...this.options.flags,
        'tls-cert-file': file('serving.crt'),
        'tls-private-key-file': file('serving.key'),
        'client-ca-file': file('ca.crt'),
        'token-auth-file': file('tokens.csv'),
        'authorization-mode':
          this.options.rbac === false ? 'AlwaysAllow' : 'RBAC',
        // These wait for controllers, or for a kubelet.
        'disable-admission-plugins': 'ServiceAccount,TaintNodesByCondition',
        'service-account-key-file': file('server.key'),
        'service-account-signing-key-file': file('server.key'),
      },
      file('kube-apiserver.log'),
    );
    await this.apiServer.ready(() => this.admin.request('GET', '/readyz'));
  }

  /** It signs with the lab's authority. */
  startControllerManager(flags: Record<string, string> = {}): Promise<void> {
    return this.startController('kube-controller-manager', {
      'cluster-signing-cert-file': join(this.dir, 'ca.crt'),
      'cluster-signing-key-file': this.write('ca.key', this.authority.key),
      'root-ca-file': join(this.dir, 'ca.crt'),
      'service-account-private-key-file': join(this.dir, 'server.key'),
      'flex-volume-plugin-dir': join(this.dir, 'volume-plugins'),
      ...flags,
    });
  }

  /** Runs `cleanUp` when the lab stops, before those that were given earlier. */
  onStop(cleanUp: () => unknown): void {
    this.cleanUps.push(cleanUp);
  }

  async stop(): Promise<void> {
    for (const cleanUp of this.cleanUps.splice(0).reverse()) await cleanUp();
  }

  private async boot(): Promise<void> {
    const { cert, key } = await this.authority.issue('kube-apiserver');
    this.write('serving.crt', cert);
    this.write('serving.key', key);
    this.write('server.key', key);
    this.write('ca.crt', this.authority.cert);
    this.write(
      'tokens.csv',
      `${this.tokens.admin},admin,admin,system:masters\n${this.tokens.nobody},nobody,nobody\n`,
    );
    if (this.options.etcdUrl) {
      this.etcdUrl = this.options.etcdUrl;
    } else {
      const etcd = await startEtcd(this.dir);
      this.onStop(etcd.stop);
      this.etcdUrl = etcd.url;
    }
    this.onStop(() => this.stopApiServer());
    this.onStop(() => this.admin.close());
    await this.startApiServer();

    await this.admin.applyFile(join(DEPLOY_DIR, 'rbac.yaml'));
    this.tokens.reader = await this.newReaderToken();
    await waitFor(() =>
      this.admin.request('GET', '/api/v1/nodes', undefined, {
        authorization: `Bearer ${this.tokens.reader}`,
      }),
    );
    for (const api of this.options.apis ?? [])
      await installApi(this.admin, api);
    if (this.options.controllers) {
      await Promise.all([
        this.startController('kube-scheduler', {}),
        this.startControllerManager(),
      ]);
    }
  }

  private async startController(
    name: string,
    flags: Record<string, string>,
  ): Promise<void> {
    const daemon = new Daemon(
      name,
      { ...flags, kubeconfig: this.kubeconfig('admin'), 'secure-port': 0 },
      join(this.dir, `${name}.log`),
    );
    this.onStop(() => daemon.stop());
    await daemon.ready(() =>
      this.admin.request(
        'GET',
        `/apis/coordination.k8s.io/v1/namespaces/kube-system/leases/${name}`,
      ),
    );
  }
}
