import type { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Kind, nameOfKind, ObjectOf } from '../../../core/Kind';
import {
  APIService,
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
} from '../../../model/kinds/apiServer';
import { Lease } from '../../../model/kinds/core';
import { builtIn } from '../../../packs';
import { ApiClient } from '../connection/ApiClient';
import { ReadError } from '../connection/ReadError';
import { Feed, FeedHooks } from './Feed';
import { EVENT_LIMIT } from './ObjectStore';
import { isAddOn } from './paths';

const WEBHOOK_KINDS = [
  ValidatingWebhookConfiguration,
  MutatingWebhookConfiguration,
] as const;
type WebhookConfiguration = ObjectOf<(typeof WEBHOOK_KINDS)[number]>;

const THINNED = `There are more warnings than the ${EVENT_LIMIT} that are kept. The newest of each namespace and reason were judged.`;

function coverageOf({
  query: { kind },
  absent,
  status,
  store,
  loaded,
}: Feed): Coverage {
  if (absent) return { ...nameOfKind(kind), state: 'absent' };
  if (status.lost) return { ...nameOfKind(kind), ...status.lost.coverage };
  if (!loaded)
    return {
      ...nameOfKind(kind),
      state: 'failed',
      detail: 'It is still being read.',
    };
  return {
    ...nameOfKind(kind),
    state: 'read',
    ...(store.thinned && { detail: THINNED }),
  };
}

/** A feed for each kind that is read whole. */
export class WatchedFeeds {
  readonly all: readonly Feed[];

  constructor(
    client: ApiClient,
    hooks: Pick<FeedHooks, 'onChange' | 'onIdle' | 'onRecovery'> & {
      isLeaseChange: FeedHooks['isChange'];
    },
  ) {
    this.all = builtIn.kinds
      .filter(each => each.read === 'watch')
      .map(
        kind =>
          new Feed(
            client,
            { kind },
            {
              ...hooks,
              isChange: kind === Lease ? hooks.isLeaseChange : undefined,
              isExpected: () => this.isRegistered(kind),
              onChange: warning => {
                if (kind === APIService) this.lookForNewApis();
                hooks.onChange(warning);
              },
            },
          ),
      );
  }

  of(kind: Kind): Feed {
    return this.all[this.all.findIndex(feed => feed.query.kind === kind)];
  }

  get coverage(): Coverage[] {
    return this.all.map(coverageOf);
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
      isAddOn(kind) &&
      this.of(APIService).store.objects.has(`${version}.${group}`)
    );
  }

  private lookForNewApis(): void {
    for (const feed of this.all) {
      if (feed.absent && this.isRegistered(feed.query.kind)) feed.retryNow();
    }
  }
}
