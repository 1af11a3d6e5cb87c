/* eslint-disable @backstage/no-relative-monorepo-imports -- The engine does not export its table of kinds. */
import { Http2ServerRequest, Http2ServerResponse } from 'node:http2';
import { apiPath } from '../../../packages/engine/src/sources/live/feeds/paths';
import { builtIn } from '../../../packages/engine/src/packs';
import { Cluster } from './Cluster';
import { ListBodies } from './ListBodies';
import { listPage } from './listPage';
import { metricsBody } from './metricsBody';
import { Read } from './Read';
import { Refusal } from './Refusal';
import { selectorOf } from './selectorOf';
import { serveWatch } from './serveWatch';

/** The clusters are OpenShift with OLM v0, so v1's API is absent. */
const SERVED = new Map(
  builtIn.kinds
    .filter(kind => kind.group !== 'olm.operatorframework.io')
    .map(kind => [`${apiPath(kind)}/${kind.plural}`, kind]),
);
const RESOURCE =
  /^(\/api\/v1|\/apis\/[^/]+\/[^/]+)(?:\/namespaces\/([^/]+))?\/([^/]+)(?:\/([^/]+))?$/;
const READY_CHECKS = [
  'ping',
  'log',
  'etcd',
  'etcd-readiness',
  'informer-sync',
  'poststarthook/rbac/bootstrap-roles',
  'shutdown',
];
const JSON_TYPE = { 'content-type': 'application/json' };

export interface Traffic {
  requests: number;
  /** By this machine's clock. */
  firstRequestAt?: number;
  openWatches: number;
  watchEvents: number;
}

/** The part of the Kubernetes API that reads, for every cluster of the fleet. */
export class Api {
  readonly traffic: Traffic = { requests: 0, openWatches: 0, watchEvents: 0 };
  private readonly lists = new ListBodies();

  constructor(
    private readonly clusters: ReadonlyMap<string, Cluster>,
    private readonly token: string,
  ) {}

  handle(request: Http2ServerRequest, response: Http2ServerResponse): void {
    this.traffic.requests++;
    this.traffic.firstRequestAt ??= Date.now();
    // A reader may hang up at any moment.
    response.on('error', () => {});
    try {
      this.route(request, response);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      response.writeHead(error.code, JSON_TYPE).end(error.text);
    }
  }

  private route(
    { url, method, headers }: Http2ServerRequest,
    response: Http2ServerResponse,
  ): void {
    if (headers.authorization !== `Bearer ${this.token}`)
      throw new Refusal(401, 'Unauthorized', 'Unauthorized');
    if (method !== 'GET')
      throw new Refusal(405, 'MethodNotAllowed', 'the simulator is read-only');
    const [, clusterName, path, search] =
      /^\/([^/]+)([^?]*)\??(.*)$/.exec(url) ?? [];
    const cluster = this.clusters.get(clusterName);
    if (cluster && path === '/readyz') {
      response.end(
        `${READY_CHECKS.map(name => `[+]${name} ok\n`).join('')}readyz check passed\n`,
      );
      return;
    }
    if (cluster && path === '/version') {
      response.writeHead(200, JSON_TYPE).end('{"gitVersion":"v1.31.6"}');
      return;
    }
    const zips = /gzip/.test(`${headers['accept-encoding']}`);
    if (cluster && path === '/metrics') {
      response
        .writeHead(200, zips ? { 'content-encoding': 'gzip' } : {})
        .end(zips ? metricsBody.zipped : metricsBody.text);
      return;
    }

    const [, api, namespace, plural, name] = RESOURCE.exec(path) ?? [];
    const kind = SERVED.get(`${api}/${plural}`);
    if (!cluster || !kind) {
      response
        .writeHead(404, { 'content-type': 'text/plain' })
        .end('404 page not found\n');
      return;
    }
    const query = new URLSearchParams(
      name ? { fieldSelector: `metadata.name=${name}` } : search,
    );
    const read = {
      cluster,
      collection: cluster.collectionOf(kind.kind),
      query,
      selects: selectorOf(query, namespace),
    };
    if (name) {
      const [found] = listPage(read).revisions;
      if (!found)
        throw new Refusal(404, 'NotFound', `${plural} "${name}" not found`);
      response
        .writeHead(200, JSON_TYPE)
        .end(read.collection.textOf(found, { typed: true }));
    } else if (['true', '1'].includes(query.get('watch') ?? '')) {
      this.watch(read, response);
    } else {
      const { parts, zipped } = this.lists.of(read, `${path}?${search}`, zips);
      response.writeHead(200, {
        ...JSON_TYPE,
        ...(zipped && { 'content-encoding': 'gzip' }),
      });
      parts.forEach(part => response.write(part));
      response.end();
    }
  }

  private watch(read: Read, response: Http2ServerResponse): void {
    this.traffic.openWatches++;
    response.once('close', () => this.traffic.openWatches--);
    serveWatch(read, response, () => this.traffic.watchEvents++);
  }
}
