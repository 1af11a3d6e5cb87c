import { compareText, groupsOf } from '../../../core/collections';
import { Kind, KubeObject } from '../../../core/Kind';
import { fullName } from '../../../core/refs';
import { Event } from '../../../model/kinds/core';
import { ReadError } from '../connection/ReadError';
import { shareParts } from './shareParts';

/** Thinning leaves 10,000. */
export const EVENT_LIMIT = 12_500;
const WATCHED_LIMIT = 100_000;
const SUPPORTING_LIMIT = 5000;

/**
 * The events to drop so that `keep` remain. Each namespace and reason gets an
 * equal share, so a flood cannot push out the evidence of another fault.
 */
function surplus(events: Event[], keep: number): Event[] {
  const groups = groupsOf(
    events,
    each => `${each.metadata.namespace}/${each.reason}`,
  );
  groups.sort((a, b) => a.length - b.length);
  let room = keep;
  return groups.flatMap((group, index) => {
    const share = Math.min(
      group.length,
      Math.floor(room / (groups.length - index)),
    );
    room -= share;
    if (share === group.length) return [];
    return group
      .sort((a, b) => compareText(b.lastTimestamp ?? '', a.lastTimestamp ?? ''))
      .slice(share);
  });
}

/** Of each kind that is read whole, the store that was filled last. */
const latest = new WeakMap<Kind, WeakRef<ObjectStore>>();

/** The objects of one query, by `namespace/name`, and never more than a limit. */
export class ObjectStore {
  readonly objects = new Map<string, KubeObject>();
  /** Events were dropped to stay within the limit. */
  thinned = false;
  private newest?: KubeObject;

  constructor(private readonly kind: Kind) {}

  /** Returns the object that this one replaces. */
  put(object: KubeObject): KubeObject | undefined {
    const { namespace, name } = object.metadata;
    // Unlike `fullName`, this leaves one string, and not three.
    const key = namespace ? [namespace, name].join('/') : name;
    const before = this.objects.get(key);
    if (!before) this.makeRoom();
    const twin = latest.get(this.kind)?.deref()?.objects.get(key);
    this.newest = shareParts(object, before ?? twin ?? this.newest);
    this.objects.set(key, this.newest);
    return before;
  }

  /** A fleet's clusters have many objects of the same name, whose equal parts can be in memory once. */
  offerAsModel(): void {
    if (this.kind.read === 'watch') latest.set(this.kind, new WeakRef(this));
  }

  private makeRoom(): void {
    const { size } = this.objects;
    if (this.kind === Event) {
      if (size < EVENT_LIMIT) return;
      this.thinned = true;
      for (const event of surplus(
        [...this.objects.values()] as Event[],
        0.8 * EVENT_LIMIT,
      )) {
        this.objects.delete(fullName(event.metadata));
      }
      return;
    }
    // A poll is bounded by its pages.
    const isWhole = this.kind.read === 'watch' || this.kind.read === 'poll';
    const limit = isWhole ? WATCHED_LIMIT : SUPPORTING_LIMIT;
    if (size >= limit) {
      throw new ReadError(
        `There are more than ${limit} objects of kind ${this.kind.kind}, which is the most that is read.`,
        { tooLarge: true },
      );
    }
  }
}
