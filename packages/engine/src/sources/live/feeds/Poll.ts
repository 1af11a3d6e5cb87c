import type { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { isDeepStrictEqual } from 'node:util';
import { groupsOf } from '../../../core/collections';
import { KubeObject, nameOfKind } from '../../../core/Kind';
import { ApiClient } from '../connection/ApiClient';
import { asReadError, ReadError } from '../connection/ReadError';
import { backoff, jitter, pause } from '../queue/waiting';
import { FeedHooks } from './Feed';
import { FeedQuery } from './FeedQuery';
import { listObjects } from './listObjects';

const PAGE_LIMIT = 20;
const CUT = `There are more than the ${PAGE_LIMIT} pages that are read.`;
/** Each of these may lead checks to further look-ups. */
const SAMPLE = { pages: 2, objects: 30 };

/** A share of every namespace, so that one team's backlog hides nobody else's fault. */
function sampleOf(objects: KubeObject[]): KubeObject[] {
  return groupsOf(objects, each => each.metadata.namespace)
    .flatMap(group => group.map((object, rank) => ({ object, rank })))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, SAMPLE.objects)
    .map(each => each.object);
}

/**
 * Lists a kind now and then, and keeps the unwell. Of a kind that is
 * only followed it lists a sample or, to learn whether it may, one item.
 */
export class Poll {
  objects: readonly KubeObject[] = [];
  /** There has been an answer, good or bad. */
  answered = false;
  /** Why it cannot be read. One failure after a success is let pass. */
  error?: ReadError;
  private readonly isProbe: boolean;
  private cut = false;
  private failures = 0;
  private stopped = false;
  private interruption = new AbortController();

  constructor(
    private readonly client: ApiClient,
    readonly query: FeedQuery,
    private readonly hooks: FeedHooks,
  ) {
    this.isProbe = query.kind.read !== 'poll' && !query.kind.sampleWhere;
    void this.run();
  }

  get coverage(): Coverage | undefined {
    const { kind } = this.query;
    const name = nameOfKind(kind);
    const { error } = this;
    if (error?.forbidden) return { ...name, ...error.coverage };
    if (this.isProbe) return undefined;
    // Warnings still lead to the objects that a sample would have shown.
    if (kind.sampleWhere)
      return (
        error && { ...name, state: 'not-collected', detail: error.message }
      );
    if (error) return { ...name, ...error.coverage };
    if (!this.answered)
      return { ...name, state: 'failed', detail: 'It is still being read.' };
    return this.cut
      ? { ...name, state: 'not-collected', detail: CUT }
      : { ...name, state: 'read' };
  }

  retryNow(): void {
    if (this.failures && !this.error?.details.retryAfterMs)
      this.interruption.abort();
  }

  stop(): void {
    this.stopped = true;
    this.interruption.abort();
  }

  private async run(): Promise<void> {
    while (!this.stopped) {
      const before = [this.objects, this.coverage];
      const wait = await this.list().catch(error =>
        this.fail(asReadError(error)),
      );
      if (this.stopped) return;
      this.answered = true;
      if (!isDeepStrictEqual(before, [this.objects, this.coverage]))
        this.hooks.onChange();
      this.hooks.onIdle?.();
      this.interruption = new AbortController();
      await pause(wait, this.interruption.signal);
    }
  }

  /** Returns how long to rest. A long list gets a long rest, so the rate of requests does not grow with it. */
  private async list(): Promise<number> {
    const { client, query, isProbe } = this;
    const { sampleWhere } = query.kind;
    const pageLimit = sampleWhere ? SAMPLE.pages : PAGE_LIMIT;
    const { store, pages } = await listObjects(client, {
      ...query,
      fields: sampleWhere,
      ...(isProbe ? { pageSize: 1, pageLimit: 1 } : { pageLimit }),
      keep: object =>
        !isProbe && query.kind.unwell?.(object, client.clock.now()) !== false,
    });
    const objects = [...store.objects.values()];
    this.objects = sampleWhere ? sampleOf(objects) : objects;
    this.cut = store.thinned;
    this.failures = 0;
    this.error = undefined;
    const { absent, poll, probe } = client.timings;
    if (isProbe) return jitter(absent);
    // What is unwell is looked at sooner, so that its repair shows.
    return (
      jitter(
        objects.length && query.kind.unwell
          ? Math.min(1.5 * probe, poll)
          : poll,
      ) *
      Math.max(
        Math.ceil(pages / 2),
        (pages - 1) * (query.kind.restsPerPage ?? 0),
      )
    );
  }

  private fail(error: ReadError): number {
    const { timings } = this.client;
    const { tooLarge, retryAfterMs = 0 } = error.details;
    if (++this.failures > 1 || !this.answered || error.forbidden)
      this.error = error;
    if (error.forbidden) this.objects = [];
    if (tooLarge) return jitter(timings.absent);
    return Math.max(
      retryAfterMs,
      error.forbidden
        ? backoff(Infinity, timings)
        : backoff(this.failures, timings),
    );
  }
}
