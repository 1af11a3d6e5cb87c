import { Push, PushReceipt, PushTerms } from '@cluster-health/engine';
import { gzipSync } from 'node:zlib';

const TIMEOUT_MS = 30_000;

/** An answer that is not a success. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    reason: string,
  ) {
    super(`The portal answered ${status}: ${reason.slice(0, 500)}`);
  }
}

/** One cluster's push route. */
export class PortalClient {
  private readonly url: URL;

  constructor(
    baseUrl: URL,
    cluster: string,
    private readonly token: () => Promise<string>,
  ) {
    const base = baseUrl.pathname.replace(/\/+$/, '');
    this.url = new URL(baseUrl.origin);
    this.url.pathname = `${base}/api/cluster-health/clusters/${encodeURIComponent(cluster)}/push`;
  }

  terms(): Promise<PushTerms> {
    return this.request({});
  }

  push(push: Push): Promise<PushReceipt> {
    return this.request({
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        'content-encoding': 'gzip',
      },
      body: gzipSync(JSON.stringify(push)),
    });
  }

  private async request<Answer>(init: RequestInit): Promise<Answer> {
    const authorization = `Bearer ${await this.token()}`;
    const response = await fetch(this.url, {
      ...init,
      headers: { ...init.headers, authorization },
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(error => {
      const { message, code } = error.cause ?? error;
      throw new Error(`Could not reach ${this.url.origin}: ${message || code}`);
    });
    const answer = await response.json().catch(() => undefined);
    if (response.ok && answer?.ticket) return answer;
    throw new Refusal(
      response.status,
      `${answer?.error?.message ?? `this is not Cluster Health's answer. Check --portal, and any proxy on the way.`}`,
    );
  }
}
