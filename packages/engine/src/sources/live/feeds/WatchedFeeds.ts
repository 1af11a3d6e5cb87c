import { Kind } from '../../../core/Kind';
import {
  APIService,
  WEBHOOK_KINDS,
  WebhookConfiguration,
} from '../../../model/kinds/apiServer';
import { Lease } from '../../../model/kinds/core';
import { ApiClient } from '../connection/ApiClient';
import { ReadError } from '../connection/ReadError';
import { Feed, FeedHooks } from './Feed';

/** A feed for each kind that is read whole on every cluster. */
export class WatchedFeeds {
  readonly all: readonly Feed[];

  constructor(
    client: ApiClient,
    kinds: readonly Kind[],
    hooks: Pick<
      FeedHooks,
      'onChange' | 'onIdle' | 'onRecovery' | 'onReplace'
    > & {
      isLeaseChange: FeedHooks['isChange'];
    },
  ) {
    this.all = kinds
      .filter(each => each.read === 'watch' && !each.addOn)
      .map(
        kind =>
          new Feed(
            client,
            { kind },
            {
              ...hooks,
              isChange: kind.id === Lease.id ? hooks.isLeaseChange : undefined,
              isExpected: () => this.isRegistered(kind),
              onChange: (minor, at) => {
                if (kind.id === APIService.id) this.lookForNewApis();
                hooks.onChange(minor, at);
              },
            },
          ),
      );
  }

  of(kind: Kind): Feed {
    return this.all[this.all.findIndex(feed => feed.query.kind.id === kind.id)];
  }

  /** The names of the cluster's admission webhooks. */
  get webhooks(): string[] {
    return WEBHOOK_KINDS.flatMap(
      kind =>
        [...this.of(kind).store.objects.values()] as WebhookConfiguration[],
    ).flatMap(({ webhooks }) => webhooks.flatMap(each => each.name ?? []));
  }

  /** No kind is being kept current, so there is nothing new to judge. */
  get interrupted(): boolean {
    const readable = this.readable();
    return (
      readable.length > 0 &&
      readable.every(
        feed =>
          feed.status.behindSince !== undefined &&
          (feed.status.failing || feed.status.lost),
      )
    );
  }

  /** Why the cluster as a whole cannot be read, once that has lasted. */
  get outage(): ReadError | undefined {
    if (!this.interrupted) return undefined;
    return this.readable().find(feed => feed.status.lost)?.status.lost;
  }

  private readable(): Feed[] {
    return this.all.filter(
      feed => !feed.absent && (feed.loaded || !feed.status.lost?.forbidden),
    );
  }

  /** The API server registers an APIService for the group of each CRD, so installing one costs no polling. */
  private isRegistered(kind: Kind): boolean {
    const { group, version } = kind;
    return (
      kind.crd === true &&
      this.of(APIService).store.objects.has(`${version}.${group}`)
    );
  }

  private lookForNewApis(): void {
    for (const feed of this.all) {
      if (feed.absent && this.isRegistered(feed.query.kind)) feed.retryNow();
    }
  }
}
