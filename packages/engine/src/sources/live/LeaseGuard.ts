import { fullName } from '../../core/refs';
import { HOUR } from '../../core/time';
import { Lease } from '../../model/kinds/core';
import { isExpired, leaseDeadline, renewedAt } from '../../model/leases';
import { trim } from '../../model/trim';
import { ApiClient } from './connection/ApiClient';
import { asReadError, ReadError } from './connection/ReadError';
import { Feed } from './feeds/Feed';
import { objectPath } from './feeds/paths';
import { Deadline } from './queue/Deadline';

/** One watch carries every lease, so if this many are right it is not lagging. */
const SAMPLE_SIZE = 10;
const HANDOVERS_KEPT = 20;

/**
 * Follows the leases' deadlines. A lease that seems expired may only be behind
 * a lagging watch, so it is not judged until the API server has confirmed it.
 */
export class LeaseGuard {
  readonly handovers = new Map<string, number[]>();
  /** Why an expiry could not be confirmed. */
  doubt?: ReadError;
  /** By this machine's clock. An entry lasts until its lease is seen to be held. */
  private readonly confirmedAt = new Map<string, number>();
  private confirmAgainBefore = 0;
  private attempt?: Promise<void>;
  /** A judgement has had to do without the outcome of `attempt`. */
  private isNews = false;
  private retryAt = 0;
  private updates = 0;

  constructor(
    private readonly client: ApiClient,
    private readonly feed: () => Feed,
    private readonly onChange: () => void,
  ) {}

  /** A renewal only moves a deadline, unless that deadline had passed. */
  isChange(before: Lease, after: Lease): boolean {
    const now = this.client.clock.now();
    const holder = after.spec.holderIdentity;
    this.updates++;
    if (holder && holder !== before.spec.holderIdentity) {
      const key = fullName(after.metadata);
      this.handovers.set(
        key,
        [...(this.handovers.get(key) ?? []), now].slice(-HANDOVERS_KEPT),
      );
    }
    return (
      holder !== before.spec.holderIdentity ||
      after.spec.leaseDurationSeconds !== before.spec.leaseDurationSeconds ||
      after.spec.leaseTransitions !== before.spec.leaseTransitions ||
      (after.spec.renewTime !== before.spec.renewTime &&
        (isExpired(before, now) || isExpired(after, now)))
    );
  }

  /** The first deadline that is not before `time`. Both are by the cluster's clock. */
  nextDeadline(time: number): number {
    let next = Infinity;
    for (const lease of this.leases().values()) {
      const deadline = leaseDeadline(lease) ?? Infinity;
      if (deadline >= time && deadline < next) next = deadline;
    }
    return next;
  }

  /** Asks that recent expiries be confirmed once more, as before an alarm. */
  distrust(): void {
    this.confirmAgainBefore = Date.now() - this.client.timings.settle;
  }

  /** Starts confirming what needs it. `unconfirmed` leases must be left out of a judgement at `now`. */
  review(now: number): { unconfirmed: Lease[]; work?: Promise<void> } {
    const leases = this.leases();
    for (const key of this.confirmedAt.keys()) {
      const lease = leases.get(key);
      if (!lease || !isExpired(lease, now)) this.confirmedAt.delete(key);
    }
    for (const [key, times] of this.handovers) {
      if (!leases.has(key) || now - Math.max(...times) > HOUR)
        this.handovers.delete(key);
    }
    const expired = [...leases.values()].filter(lease => isExpired(lease, now));
    const unconfirmed = expired.filter(lease => !this.confirmation(lease));
    const due = expired.filter(lease => {
      const at = this.confirmation(lease);
      return (
        !at || (at < this.confirmAgainBefore && !isExpired(lease, now - HOUR))
      );
    });
    if (!due.length) this.doubt = undefined;
    if (!due.length || this.feed().status.lost || Date.now() < this.retryAt)
      return { unconfirmed };
    this.isNews ||= unconfirmed.length > 0 || this.doubt !== undefined;
    this.attempt ??= this.confirm(due).finally(() => {
      if (this.isNews || this.doubt) this.onChange();
      this.attempt = undefined;
      this.isNews = false;
    });
    return { unconfirmed, work: this.doubt ? undefined : this.attempt };
  }

  private leases(): ReadonlyMap<string, Lease> {
    return this.feed().store.objects as Map<string, Lease>;
  }

  /** A list is a direct read too, so a lease that was abandoned long ago costs no request. */
  private confirmation(lease: Lease): number {
    const { listedAt = 0 } = this.feed();
    const byList = isExpired(lease, listedAt + this.client.clock.offsetMs)
      ? listedAt
      : 0;
    return Math.max(
      byList,
      this.confirmedAt.get(fullName(lease.metadata)) ?? 0,
    );
  }

  private async confirm(due: Lease[]): Promise<void> {
    const { timings } = this.client;
    const { updates } = this;
    const slow = new Deadline(timings.patience / 2, () => {
      this.doubt ??= new ReadError(
        'The API server is slow to confirm that a lease has expired.',
      );
    });
    try {
      // The last to expire are the likeliest to have been renewed unseen.
      const sample = due
        .sort((a, b) => (leaseDeadline(b) ?? 0) - (leaseDeadline(a) ?? 0))
        .slice(0, SAMPLE_SIZE);
      const behind = await Promise.all(
        sample.map(lease => this.isBehind(lease)),
      );
      if (behind.includes(true)) {
        const lagging = new ReadError(
          'The watch on leases fell behind the cluster, and is being started again.',
        );
        this.feed().relist();
        // What has silenced this watch may have silenced the others. One that is only slow must not add load.
        if (this.updates === updates) this.client.reset(lagging);
        throw lagging;
      }
      for (const lease of due)
        this.confirmedAt.set(fullName(lease.metadata), Date.now());
      this.doubt = undefined;
    } catch (error) {
      this.doubt = asReadError(error);
      this.retryAt =
        Date.now() +
        Math.max(timings.behind, this.doubt.details.retryAfterMs ?? 0);
    } finally {
      slow.cancel();
    }
  }

  private async isBehind({ metadata }: Lease): Promise<boolean> {
    const actual = await this.client
      .json(objectPath(Lease, metadata.name, metadata.namespace))
      .then(
        raw => trim(Lease, raw),
        error => {
          if (asReadError(error).details.notFound) return undefined;
          throw error;
        },
      );
    const agrees = () => {
      const held = this.leases().get(fullName(metadata));
      return (
        !held ||
        !isExpired(held, this.client.clock.now()) ||
        (actual && renewedAt(actual) === renewedAt(held))
      );
    };
    if (agrees()) return false;
    // The renewal may be on its way through the watch.
    await new Promise<void>(
      resolve => new Deadline(this.client.timings.settle, resolve),
    );
    return !agrees();
  }
}
