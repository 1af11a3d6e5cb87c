import type { JsonObject } from '@backstage/types';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { waitFor } from '../../lab';
import { ContextSpec } from '../../lab/kubeconfigOf';
import { Backend } from './Backend';

/** The default of its frontend's `useCustomResources`. */
export const STOCK_POLL_MS = 10_000;

export const CSVS = {
  group: 'operators.coreos.com',
  apiVersion: 'v1alpha1',
  plural: 'clusterserviceversions',
};

/** The four kinds that a card has a line for. This plugin reads many more. */
export const CARD_KINDS = [
  CSVS,
  {
    group: 'certificates.k8s.io',
    apiVersion: 'v1',
    plural: 'certificatesigningrequests',
  },
  { group: 'coordination.k8s.io', apiVersion: 'v1', plural: 'leases' },
  { group: '', apiVersion: 'v1', plural: 'events' },
];

/** The stock plugin reads for an entity. This one's selector spares it the copies of CSVs. */
const ENTITY = {
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'Component',
  metadata: {
    name: 'fleet',
    annotations: {
      'backstage.io/kubernetes-label-selector': '!olm.copiedFrom',
    },
  },
  spec: { type: 'service', lifecycle: 'production', owner: 'platform' },
};

interface StockAnswer {
  items: { errors: unknown[]; resources: unknown[] }[];
}

/** Backstage's Kubernetes plugin, in the same backend as this plugin and on the same clusters. */
export class StockPlugin {
  static async start(contexts: ContextSpec[]): Promise<StockPlugin> {
    const folder = mkdtempSync(join(tmpdir(), 'cluster-health-bench-'));
    process.once('exit', () =>
      rmSync(folder, { recursive: true, force: true }),
    );
    const target = join(folder, 'entity.yaml');
    writeFileSync(target, JSON.stringify(ENTITY));
    const clusters = contexts.map(({ name, server, caData, user }) => ({
      name,
      url: server,
      caData,
      authProvider: 'serviceAccount',
      serviceAccountToken: String(user.token),
      skipMetricsLookup: true,
    }));
    const config: JsonObject = {
      catalog: { locations: [{ type: 'file', target }] },
      kubernetes: {
        serviceLocatorMethod: { type: 'multiTenant' },
        // The catalog adds no cluster, but makes the demo portal load the stock plugin.
        clusterLocatorMethods: [
          { type: 'config', clusters },
          { type: 'catalog' },
        ],
      },
    };
    const stock = new StockPlugin(
      await Backend.start({ config }),
      contexts.length,
    );
    await waitFor(() =>
      stock.backend.request(
        `/api/catalog/entities/by-name/component/default/${ENTITY.metadata.name}`,
      ),
    );
    return stock;
  }

  private constructor(
    readonly backend: Backend,
    private readonly clusters: number,
  ) {}

  /** What its frontend sends to read `kinds` in every cluster. Resolves to the answer's text. */
  query(kinds: object[]): Promise<string> {
    return this.backend.request('/api/kubernetes/resources/custom/query', {
      entityRef: `component:default/${ENTITY.metadata.name}`,
      auth: {},
      customResources: kinds,
    });
  }

  /** It answers 200 even if it could read no cluster. */
  verify(answer: string): void {
    const { items }: StockAnswer = JSON.parse(answer);
    const errors = items.flatMap(each => each.errors);
    if (items.length !== this.clusters || errors.length) {
      throw new Error(
        `The stock plugin answered for ${items.length} of ${this.clusters} clusters: ${JSON.stringify(errors)}`,
      );
    }
  }

  stop(): Promise<void> {
    return this.backend.stop();
  }
}
