import { Kind } from '../../../core/Kind';
import { SECOND } from '../../../core/time';
import { Event } from '../../../model/kinds/core';
import { BOOKMARK_WITHIN, Timings } from '../connection/Timings';
import { jitter } from '../queue/waiting';

/** The last bookmark comes 2 s before a watch ends, so a shorter watch gets none. */
const SHORTEST_WATCH_SECONDS = 3;

/**
 * When a feed was last shown to be current: by a list, a change, or a bookmark
 * with a new version. A watch that is open, or ends in good order, shows
 * nothing: so does one that waits for a version which the server has not reached.
 */
export class Proof {
  /** By this machine's clock. */
  at?: number;
  private listMs = 0;
  private restUntil = 0;
  /** Bookmarks come from the watch cache, and Events have none. */
  private readonly getsBookmarks: boolean;

  constructor(
    kind: Kind,
    private readonly timings: Timings,
  ) {
    this.getsBookmarks = kind !== Event;
  }

  /** How long until the feed must be listed again. However slow its list is, it gets a rest. */
  get remainingMs(): number {
    const { silence } = this.timings;
    const lead = this.getsBookmarks ? 0 : this.listMs;
    const dueAt = Math.max((this.at ?? 0) + silence - lead, this.restUntil);
    return dueAt - Date.now();
  }

  /** Too little time remains for a watch to bring proof. */
  get due(): boolean {
    return this.remainingMs < Math.min(SECOND, this.timings.silence / 8);
  }

  /** For the next watch: long, unless only the bookmark at its end would come in time. */
  get timeoutSeconds(): number {
    const { remainingMs } = this;
    const usual = Math.ceil(jitter(this.timings.watch) / SECOND);
    // Such a watch is given up routinely, and a proxy may keep its own end open until the time-out.
    if (!this.getsBookmarks)
      return Math.min(usual, Math.ceil((3 * this.timings.silence) / SECOND));
    if (remainingMs > BOOKMARK_WITHIN) return usual;
    const short = Math.floor(remainingMs / SECOND);
    return Math.min(usual, Math.max(short, SHORTEST_WATCH_SECONDS));
  }

  listed(startedAt: number): void {
    this.at = startedAt;
    this.listMs = Date.now() - startedAt;
    this.restUntil = Date.now() + this.timings.silence / 4;
  }

  /** Under overload a list can be old before its first watch begins. A short one proves it for less than a new list. */
  awaitFirstWatch(): void {
    this.restUntil = Math.max(
      this.restUntil,
      Date.now() + this.timings.silence / 10,
    );
  }
}
