import type { Limit } from 'p-limit';
import type { Coverage } from '@cluster-health/backstage-plugin-cluster-health-common';
import { isDeepStrictEqual } from 'node:util';
import { isOfKind, KubeObject, nameOfKind } from '../../../core/Kind';
import { metadata } from '../../../core/metadata';
import { fullName } from '../../../core/refs';
import { Event, Lease } from '../../../model/kinds/core';
import { isPassing } from '../../../model/warnings';
import { ApiClient } from '../connection/ApiClient';
import { asReadError, ReadError } from '../connection/ReadError';
import { backoff, jitter, pause } from '../queue/waiting';
import { Deadline } from '../queue/Deadline';
import { FeedQuery, keptOf, servedKind } from './FeedQuery';
import { FeedStatus } from './FeedStatus';
import { isAbsent } from './isAbsent';
import { listObjects } from './listObjects';
import { EVENT_LIMIT, ObjectStore } from './ObjectStore';
import { Proof } from './Proof';
import { Renewal } from './Renewals';
import { watchObjects } from './watchObjects';

const THINNED = `There are more warnings than the ${EVENT_LIMIT} that are kept. The newest of each namespace and reason were judged.`;

/** Deleting a CRD deletes its objects first, so a 404 while some remain is doubted this often. */
const DOUBTED_ABSENCES = 4;
/** Time enough to read a proof that came while this process was late. */
const LAST_CHANCE_MS = 100;

/** Only an Event changed. `passing`: it has expired, or `isPassing`. */
export type MinorChange = 'warning' | 'passing';

/** An object that came, changed or went after its feed's first list. */
export interface Replacement {
  before?: KubeObject;
  after?: KubeObject;
  /** The watch event, as the server sent it. */
  event?: string;
  /** If a list showed it: when `before` was last known to be current, by this machine's clock. */
  comparedWith?: number;
}

export interface FeedHooks {
  onReplace?(feed: Feed, replacement: Replacement): void;
  /** The objects changed, or whether they can be trusted did. `at`: by this machine's clock, if that may have been a while ago. */
  onChange(minor?: MinorChange, at?: number): void;
  /** An attempt to read has ended, well or badly. */
  onIdle?(): void;
  /** The feed was lost, and is current again. */
  onRecovery?(): void;
  /** Whether an update matters; by default, whether anything that is kept differs. */
  isChange?(before: KubeObject, after: KubeObject): boolean;
  /** Whether there is a sign that the API, though absent so far, is being installed. */
  isExpected?(): boolean;
  limit?: Limit;
}

/**
 * The objects that fit one query: read once with `load`, or kept current with
 * `follow`, which lists them again whenever no watch proves that they are.
 */
export class Feed {
  store: ObjectStore;
  readonly status: FeedStatus;
  readonly proof: Proof;
  /** When the last complete list began, by this machine's clock. */
  listedAt?: number;
  /** The cluster has no such API. */
  absent = false;
  following = false;
  /** Whether following it takes a watch, or only lists. */
  watching = false;
  /** The outcome of an attempt to read is awaited. */
  busy = false;
  private version?: string;
  /** That of the objects at hand. Unlike `version`, it outlasts a break. */
  private heldVersion?: string;
  private failures = 0;
  private notBefore = 0;
  private stopped = false;
  /** Ends the watch or the pause that is under way. */
  private interruption = new AbortController();

  constructor(
    private readonly client: ApiClient,
    readonly query: FeedQuery,
    private readonly hooks: FeedHooks,
  ) {
    this.store = new ObjectStore(query.kind);
    this.status = new FeedStatus(
      client.timings,
      client.lane.clock,
      hooks.onChange,
    );
    this.proof = new Proof(query.kind, client.timings);
  }

  get loaded(): boolean {
    return this.listedAt !== undefined;
  }

  get coverage(): Coverage {
    const name = nameOfKind(this.query.kind);
    if (this.absent) return { ...name, state: 'absent' };
    if (this.status.lost) return { ...name, ...this.status.lost.coverage };
    if (!this.loaded)
      return { ...name, state: 'failed', detail: 'It is still being read.' };
    return {
      ...name,
      state: 'read',
      ...(this.store.thinned && { detail: THINNED }),
    };
  }

  /** It holds objects that may no longer be true. */
  get stale(): boolean {
    return this.loaded && this.status.lost !== undefined;
  }

  async load(): Promise<void> {
    this.busy = true;
    try {
      await this.list();
      this.status.current();
    } catch (error) {
      await this.fail(asReadError(error));
    }
    this.idle();
  }

  /** A later call may give it a watch after all. */
  follow({ watch = true } = {}): void {
    this.watching = watch;
    if (this.following) return;
    this.following = this.busy = true;
    if (watch && this.loaded) this.proof.awaitFirstWatch();
    void this.run();
  }

  /** Cuts a back-off short, but not a wait that the server asked for. */
  retryNow(): void {
    if (
      !this.following ||
      this.busy ||
      !(this.absent || this.status.failing) ||
      Date.now() < this.notBefore
    )
      return;
    this.busy = true;
    if (this.absent) this.failures = 0;
    this.interruption.abort();
  }

  /** Gives up on the running watch, and lists again. */
  relist(): void {
    this.version = undefined;
    if (!this.status.failing) this.interruption.abort();
  }

  stop(): void {
    this.stopped = true;
    this.status.stop();
    this.interruption.abort();
  }

  private async run(): Promise<void> {
    if (this.status.lost) await this.rest(this.status.lost);
    while (!this.stopped) {
      const startedAt = Date.now();
      this.interruption = new AbortController();
      try {
        if (this.version === undefined || this.proof.due) await this.list();
        if (!this.status.failing) this.idle();
        await this.whileProved(signal =>
          this.watching
            ? this.watch(signal)
            : pause(this.proof.remainingMs, signal),
        );
        this.failures = 0;
      } catch (thrown) {
        if (this.stopped) return;
        const held =
          this.loaded &&
          this.status.behindSince === undefined &&
          Date.now() - startedAt > this.client.timings.behind;
        this.failures = held ? 1 : this.failures + 1;
        const error = asReadError(thrown);
        await this.fail(error);
        await this.rest(error);
      }
    }
  }

  private async rest(error: ReadError): Promise<void> {
    this.interruption = new AbortController();
    this.idle();
    if (!this.stopped)
      await pause(this.delayAfter(error), this.interruption.signal);
    this.busy = true;
  }

  private async list(): Promise<void> {
    const read = () =>
      this.stopped
        ? Promise.reject(new ReadError('Reading was stopped.'))
        : listObjects(this.client, this.query);
    const { store, version, startedAt } = await (this.hooks.limit?.(read) ??
      this.admit(read));
    const before = this.store.objects;
    const relisted = this.loaded;
    let changed = !relisted || before.size !== store.objects.size;
    const comparedWith = this.proof.at ?? this.listedAt;
    // A cache that lags shows the past, which is no change.
    const lags = Number(version) < Number(this.heldVersion);
    const onReplace = relisted && !lags ? this.hooks.onReplace : undefined;
    for (const [key, after] of store.objects) {
      const old = before.get(key);
      if (!this.differs(old, after)) continue;
      changed = true;
      onReplace?.(this, { before: old, after, comparedWith });
    }
    for (const [key, old] of before) {
      if (!store.objects.has(key))
        onReplace?.(this, { before: old, comparedWith });
    }
    // A list does not show that watching works, so a feed that was failing must still prove that.
    if (!this.loaded || !this.status.failing || !this.watching) this.recover();
    this.store = store;
    store.offerAsModel();
    this.version = this.heldVersion = version;
    this.listedAt = startedAt;
    this.proof.listed(startedAt);
    this.absent = false;
    if (changed)
      this.hooks.onChange(
        this.query.kind === Event && relisted ? 'warning' : undefined,
        comparedWith,
      );
  }

  /** Whole kinds are listed a few at a time, as when a network comes back. A server that is silent takes no place. */
  private admit<T>(read: () => Promise<T>): Promise<T> {
    const { heardAt, lane, timings } = this.client;
    return Date.now() - heardAt < 2 * timings.ping
      ? lane.admit('list', read)
      : read();
  }

  /** Runs `work` until it ends, or the feed has gone too long without proof. */
  private async whileProved(
    work: (signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const { interruption, proof } = this;
    let timer: NodeJS.Timeout | undefined;
    let lastChance: Deadline | undefined;
    const wait = () => {
      const decide = () => (proof.due ? interruption.abort() : wait());
      timer = setTimeout(() => {
        if (proof.remainingMs > 0) wait();
        else
          lastChance = new Deadline(
            LAST_CHANCE_MS,
            decide,
            this.client.lane.clock,
          );
      }, proof.remainingMs);
    };
    wait();
    try {
      await work(interruption.signal);
    } finally {
      clearTimeout(timer);
      lastChance?.cancel();
    }
  }

  private async watch(signal: AbortSignal): Promise<void> {
    if (signal.aborted || this.version === undefined) return;
    this.status.behind();
    const advance = (version: string | undefined, at: number) => {
      if (!version || this.version === undefined) return;
      if (version !== this.version)
        this.proof.at = Math.max(this.proof.at ?? 0, at);
      this.version = this.heldVersion = version;
    };
    await watchObjects(
      this.client,
      this.query,
      {
        resourceVersion: this.version,
        timeoutSeconds: this.proof.timeoutSeconds,
      },
      {
        onEvent: (at, version, raw, deleted = false, event) => {
          if (raw) this.apply(raw, deleted, event, at);
          advance(version, at);
        },
        onRenewal: (at, renewal) => {
          if (this.renew(renewal)) this.hooks.onChange();
          advance(renewal.version, at);
        },
        onCaughtUp: () => {
          this.recover();
          this.idle();
        },
      },
      signal,
    );
    if (!signal.aborted) this.status.behind();
  }

  private apply(
    raw: unknown,
    deleted: boolean,
    event: string | undefined,
    at: number,
  ): void {
    const after = deleted ? undefined : keptOf(this.query, raw);
    const before = after ? this.store.put(after) : this.remove(raw);
    const changed = after ? this.differs(before, after) : before !== undefined;
    if (!changed) return;
    this.hooks.onReplace?.(this, { before, after, event });
    if (this.query.kind !== Event) this.hooks.onChange(undefined, at);
    else if (after && !isPassing(after as Event, this.client.clock.now()))
      this.hooks.onChange('warning', at);
    else this.hooks.onChange('passing', at);
  }

  private remove(raw: unknown): KubeObject | undefined {
    const key = fullName(metadata((raw as { metadata?: unknown }).metadata));
    const object = this.store.objects.get(key);
    this.store.objects.delete(key);
    return object;
  }

  private renew({ key, renewTime }: Renewal): boolean {
    const before = this.store.objects.get(key);
    if (!before || !isOfKind(before, Lease)) return false;
    const { apiVersion, kind, spec } = before;
    // Spelt out, since copying with `...` costs more than reading the event.
    const after: Lease = {
      apiVersion,
      kind,
      metadata: before.metadata,
      spec: {
        holderIdentity: spec.holderIdentity,
        leaseDurationSeconds: spec.leaseDurationSeconds,
        leaseTransitions: spec.leaseTransitions,
        acquireTime: spec.acquireTime,
        renewTime,
      },
    };
    this.store.objects.set(key, after);
    return this.differs(before, after);
  }

  private differs(before: KubeObject | undefined, after: KubeObject): boolean {
    return (
      !before ||
      (this.hooks.isChange?.(before, after) ??
        !isDeepStrictEqual(before, after))
    );
  }

  private recover(): void {
    const wasLost = this.status.lost;
    this.status.current();
    if (wasLost) this.hooks.onRecovery?.();
  }

  private idle(): void {
    this.busy = false;
    this.hooks.onIdle?.();
  }

  private async fail(error: ReadError): Promise<void> {
    const { status, retryAfterMs = 0 } = error.details;
    this.notBefore = Date.now() + retryAfterMs;
    // The server no longer has the changes since `version`: routine for a quiet kind.
    if (status === 410 && this.version !== undefined && this.following) {
      this.version = undefined;
      this.status.behind();
      return;
    }
    const believable =
      !this.store.objects.size || this.failures > DOUBTED_ABSENCES;
    if (
      believable &&
      (await isAbsent(this.client, servedKind(this.query), error))
    ) {
      this.becomeAbsent();
    } else if (!this.absent || error.forbidden || this.hooks.isExpected?.()) {
      this.absent = false;
      this.status.failed(error, { atOnce: !this.loaded || !this.following });
      // After any break the server may have been restored from a backup. It would accept
      // our version all the same, and send nothing until it has reached that again.
      if (status !== 429 || this.status.lost) this.version = undefined;
    }
  }

  private becomeAbsent(): void {
    const wasAbsent = this.absent;
    this.absent = true;
    this.store = new ObjectStore(this.query.kind);
    this.listedAt = this.version = this.proof.at = undefined;
    this.status.current();
    if (!wasAbsent) this.hooks.onChange();
  }

  private delayAfter(error: ReadError): number {
    const { timings } = this.client;
    const { kind } = this.query;
    const hopeless = this.absent
      ? !this.hooks.isExpected?.()
      : error.details.tooLarge ||
        (error.forbidden &&
          !this.loaded &&
          kind.read === 'follow' &&
          !kind.addOn &&
          !kind.subject);
    return Math.max(
      this.notBefore - Date.now(),
      hopeless ? jitter(timings.absent) : backoff(this.failures, timings),
    );
  }
}
