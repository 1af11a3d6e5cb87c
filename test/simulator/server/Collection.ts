/* eslint-disable @backstage/no-relative-monorepo-imports -- The engine does not export its table of kinds. */
import { Kind } from '../../../packages/engine/src/core/Kind';
import type { KubeObject } from '../../lab';
import { Overlay } from '../contents/outage';
import { Identity, render, Series } from '../contents/Series';

export const FIRST_VERSION = 48_000_000;
/** How long a change can be replayed, as in the API server's watch cache. */
const HISTORY_MS = 75_000;

/** One object at one version. Its text is made only when somebody reads it. */
export interface Revision {
  series: Series;
  index: number;
  version: number;
  /** When it was written. */
  at: number;
}

export interface Change {
  slot: number;
  version: number;
  at: number;
  before?: Revision;
  after?: Revision;
}

/** A series' objects are written in turn, evenly spread over its period. */
interface Range {
  series: Series;
  firstSlot: number;
  /** The time of the first write, and the number made since. */
  start: number;
  writes: number;
}

export function identityOf({ series, index }: Revision): Identity {
  return series.identify(index);
}

/** The objects of one kind in one cluster, each in a numbered slot. Only those that have changed take memory. */
export class Collection {
  readonly kind: string;
  readonly apiVersion: string;
  readonly listeners = new Set<(change: Change) => void>();
  readonly churns: boolean;
  /** It comes from a CRD, so the items of its lists name their kind. */
  readonly custom: boolean;
  slots = 0;
  private readonly ranges: Range[] = [];
  private readonly changed = new Map<number, Revision | undefined>();
  private readonly writtenSlots = new Map<string, number>();
  private readonly frozenSlots = new Set<number>();
  private history: Change[] = [];
  private oldestVersion = FIRST_VERSION;

  constructor(
    kind: Kind,
    allSeries: readonly Series[],
    private readonly nextVersion: () => number,
  ) {
    this.kind = kind.kind;
    this.apiVersion = kind.apiVersion;
    this.custom = kind.crd === true;
    for (const series of allSeries.filter(each => each.count)) {
      const start =
        Date.now() + (Math.random() * (series.everyMs ?? 0)) / series.count;
      this.ranges.push({ series, firstSlot: this.slots, start, writes: 0 });
      this.slots += series.count;
    }
    this.churns = allSeries.some(each => each.everyMs);
  }

  /** It reads the same in every cluster, and at every time so far. */
  get pristine(): boolean {
    return !this.churns && !this.changed.size;
  }

  /** The changes after `version`, unless some are forgotten. */
  since(version: number): Change[] | undefined {
    return version < this.oldestVersion
      ? undefined
      : this.history.filter(each => each.version > version);
  }

  /** Reads slots as they were at `version`, unless that is forgotten. */
  snapshot(
    version: number,
  ): ((slot: number) => Revision | undefined) | undefined {
    const later = this.since(version);
    const undone = new Map(
      later?.reverse().map(each => [each.slot, each.before]),
    );
    return (
      later &&
      (slot => (undone.has(slot) ? undone.get(slot) : this.current(slot)))
    );
  }

  textOf(revision: Revision, { typed }: { typed: boolean }): string {
    const type = typed ? { kind: this.kind, apiVersion: this.apiVersion } : {};
    return render(revision.series, revision.index, revision, type);
  }

  /** Makes the writes that are due, and returns when the next is. */
  churn(now: number): number {
    let next = Infinity;
    for (const range of this.ranges) {
      const { series, firstSlot, start } = range;
      if (!series.everyMs) continue;
      const spacing = series.everyMs / series.count;
      while (start + range.writes * spacing <= now) {
        const index = range.writes++ % series.count;
        if (this.frozenSlots.has(firstSlot + index)) continue;
        this.record(firstSlot + index, now, version => ({
          series,
          index,
          version,
          at: now,
        }));
      }
      next = Math.min(next, start + range.writes * spacing);
    }
    return next;
  }

  write(
    { apiVersion, kind, metadata, ...body }: KubeObject,
    { deleted = false } = {},
  ): void {
    const key = `${metadata.namespace}/${metadata.name}`;
    const slot = this.writtenSlots.get(key) ?? this.slots++;
    this.writtenSlots.set(key, slot);
    const identity: Identity = {
      name: metadata.name,
      namespace: metadata.namespace,
      labels: metadata.labels as Identity['labels'],
      fields: {
        type: body.type as string,
        'spec.nodeName': (body.spec as { nodeName?: string })?.nodeName,
      },
    };
    const series: Series = {
      kind: this.kind,
      count: 1,
      identify: () => identity,
      build: () => ({ metadata, ...body }),
    };
    const at = Date.now();
    this.record(slot, at, version =>
      deleted ? undefined : { series, index: 0, version, at },
    );
  }

  lay(
    { id, series, slotOf, freezes }: Overlay,
    { deleted = false } = {},
  ): void {
    if (!slotOf && !this.writtenSlots.has(id)) {
      this.writtenSlots.set(id, this.slots);
      this.slots += series.count;
    }
    const at = Date.now();
    for (let index = 0; index < series.count; index++) {
      const slot = slotOf?.(index) ?? this.writtenSlots.get(id)! + index;
      this.frozenSlots[freezes ? 'add' : 'delete'](slot);
      this.record(slot, at, version =>
        deleted ? undefined : { series, index, version, at },
      );
    }
  }

  compact(version: number): void {
    this.history = [];
    this.oldestVersion = version;
  }

  private current(slot: number): Revision | undefined {
    if (this.changed.has(slot)) return this.changed.get(slot);
    const range = this.ranges.find(
      each => slot < each.firstSlot + each.series.count,
    );
    if (!range) return undefined;
    const { series, firstSlot, start } = range;
    const index = slot - firstSlot;
    const at = Math.floor(
      start - (series.everyMs ?? 0) * (1 - index / series.count),
    );
    return { series, index, version: FIRST_VERSION - 1 - slot, at };
  }

  private record(
    slot: number,
    at: number,
    revise: (version: number) => Revision | undefined,
  ): void {
    const version = this.nextVersion();
    const change = {
      slot,
      version,
      at,
      before: this.current(slot),
      after: revise(version),
    };
    this.changed.set(slot, change.after);
    this.history.push(change);
    while (at - this.history[0].at > HISTORY_MS)
      this.oldestVersion = this.history.shift()!.version;
    for (const listener of this.listeners) listener(change);
  }
}
