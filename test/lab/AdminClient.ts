import { readFileSync } from 'node:fs';
import { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';
import { parseAllDocuments } from 'yaml';

export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: { name: string; namespace?: string; [field: string]: unknown };
  status?: unknown;
  [field: string]: unknown;
}

interface Resource {
  name: string;
  kind: string;
}

/** Writes to a lab's API server, with every right. */
export class AdminClient {
  private readonly agent: Agent;
  private readonly resources = new Map<string, Resource[]>();

  constructor(
    private readonly server: string,
    ca: string,
    private readonly token: string,
  ) {
    this.agent = new Agent({ ca, keepAlive: true, maxSockets: 16 });
  }

  /** The parsed answer. Throws an error with a `status` for any but 2xx. */
  async request<T = KubeObject>(
    method: string,
    path: string,
    body?: unknown,
    headers: Record<string, string> = {},
  ): Promise<T> {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const all = {
        authorization: `Bearer ${this.token}`,
        'content-type': 'application/json',
        ...headers,
      };
      request(
        `${this.server}${path}`,
        { method, headers: all, agent: this.agent },
        resolve,
      )
        .on('error', reject)
        .end(body === undefined ? undefined : JSON.stringify(body));
    });
    const answer = await text(response);
    const status = response.statusCode ?? 0;
    if (status >= 300) {
      throw Object.assign(new Error(`${method} ${path}: ${status} ${answer}`), {
        status,
      });
    }
    return response.headers['content-type']?.includes('json')
      ? JSON.parse(answer)
      : (answer as T);
  }

  /** Creates or updates each object in turn, and replaces its status if it has one. */
  async apply(...objects: KubeObject[]): Promise<void> {
    for (const object of objects) {
      const { path, hasStatus } = await this.locate(object);
      await this.request(
        'PATCH',
        `${path}?fieldManager=lab&force=true`,
        object,
        {
          'content-type': 'application/apply-patch+yaml',
        },
      );
      if (object.status && hasStatus) {
        await this.request(
          'PATCH',
          `${path}/status`,
          [{ op: 'add', path: '/status', value: object.status }],
          {
            'content-type': 'application/json-patch+json',
          },
        );
      }
    }
  }

  async applyFile(file: string): Promise<void> {
    await this.apply(
      ...parseAllDocuments(readFileSync(file, 'utf8')).map(each => each.toJS()),
    );
  }

  async ensureNamespace(name: string): Promise<void> {
    await this.apply({
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name },
    });
  }

  async get(object: KubeObject): Promise<KubeObject> {
    return this.request('GET', (await this.locate(object)).path);
  }

  /** A JSON merge patch. */
  async patch(
    object: KubeObject,
    patch: unknown,
    subresource?: string,
  ): Promise<void> {
    const { path } = await this.locate(object);
    await this.request(
      'PATCH',
      subresource ? `${path}/${subresource}` : path,
      patch,
      {
        'content-type': 'application/merge-patch+json',
      },
    );
  }

  /** An object that is not there is no error. */
  async delete(...objects: KubeObject[]): Promise<void> {
    for (const object of objects) {
      const { path } = await this.locate(object);
      await this.request('DELETE', `${path}?gracePeriodSeconds=0`).catch(
        error => {
          if (error.status !== 404) throw error;
        },
      );
    }
  }

  close(): void {
    this.agent.destroy();
  }

  private async locate({
    apiVersion,
    kind,
    metadata,
  }: KubeObject): Promise<{ path: string; hasStatus: boolean }> {
    const base = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
    let resources = this.resources.get(base);
    if (!resources?.some(each => each.kind === kind)) {
      ({ resources } = await this.request<{ resources: Resource[] }>(
        'GET',
        base,
      ));
      this.resources.set(base, resources);
    }
    const plural = resources.find(
      each => each.kind === kind && !each.name.includes('/'),
    )?.name;
    if (!plural) throw new Error(`${apiVersion} has no kind ${kind}`);
    const scope = metadata.namespace ? `/namespaces/${metadata.namespace}` : '';
    return {
      path: `${base}${scope}/${plural}/${metadata.name}`,
      hasStatus: resources.some(each => each.name === `${plural}/status`),
    };
  }
}
