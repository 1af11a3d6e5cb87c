import { compareText } from '../../../core/collections';
import { isOfKind, Kind, KubeObject } from '../../../core/Kind';
import { text } from '../../../core/shape';
import { Event } from '../../../model/kinds/core';
import { Pod } from '../../../model/kinds/workloads';
import { trimKeepingOutput } from '../../../model/trim';
import { LIMITS } from '../input/limits';
import { RawObject } from './asObject';
import { Folder } from './Folder';
import { conflictOf } from './severalCaptures';

export interface Stored {
  kind: Kind;
  object: KubeObject;
  folder: Folder;
  /** Kept only where it tells clusters apart. */
  uid?: string;
  /** NaN where it has none. */
  resourceVersion: number;
  changedAt: number;
  weight: number;
}

/** What an entry costs beside its JSON. */
const OVERHEAD = 200;

function budgetOf(kind: Kind): 'events' | 'watched' | 'supporting' {
  if (kind === Event) return 'events';
  return kind.read === 'watch' ? 'watched' : 'supporting';
}

/** What no check is likely to point at: it is outside the platform's namespaces, and not a pod in trouble. */
function isRoutine(object: KubeObject): boolean {
  const { namespace } = object.metadata;
  if (
    !namespace ||
    /^(?:kube-|openshift|olm$)|-system$|operator/.test(namespace)
  )
    return false;
  if (!isOfKind(object, Pod)) return true;
  const { phase, conditions } = object.status;
  return (
    phase === 'Succeeded' ||
    conditions.some(({ type, status }) => type === 'Ready' && status === 'True')
  );
}

/** Which of two copies of an object is newer. Ties go by content, so that order cannot matter. */
export function isNewer(a: Stored, b: Stored): boolean {
  const order =
    a.resourceVersion - b.resourceVersion ||
    a.changedAt - b.changedAt ||
    compareText(JSON.stringify(a.object), JSON.stringify(b.object));
  return order > 0;
}

export function identityOf({ apiVersion, kind, metadata }: KubeObject): string {
  return `${apiVersion}/${kind}/${metadata.namespace ?? ''}/${metadata.name}`;
}

/** The trimmed objects of an input, within a fixed budget of memory. */
export class ObjectStore {
  /** For each kind, the namespaces in which objects were let go for want of room. */
  readonly dropped = new Map<Kind, Set<string | undefined>>();
  /** The kinds of which more was let go than old events and routine objects. */
  readonly overflowed = new Set<Kind>();
  private readonly folders = new Map<Folder, Map<string, Stored>>();
  private readonly weights = { events: 0, watched: 0, supporting: 0 };
  private eventsFrom = 0;

  /** Returns whether the folder had a copy of it already. */
  add(kind: Kind, raw: RawObject, folder: Folder): boolean {
    const changedAt = folder.clocks.note(kind, raw);
    const trimmed = trimKeepingOutput(kind, raw);
    if (!trimmed) return false;
    const objects = this.folders.get(folder) ?? new Map<string, Stored>();
    this.folders.set(folder, objects);
    const old = objects.get(identityOf(trimmed));
    if (!old && !this.hasRoom(kind, trimmed, changedAt)) {
      this.noteDropped(kind, trimmed);
      return false;
    }

    // Through JSON, since a string sliced from a file keeps all of that chunk alive.
    const json = JSON.stringify(trimmed);
    const stored = {
      kind,
      object: trimKeepingOutput(kind, JSON.parse(json)) ?? trimmed,
      folder,
      uid:
        budgetOf(kind) === 'watched'
          ? structuredClone(text(raw.metadata.uid))
          : undefined,
      resourceVersion: Number(raw.metadata.resourceVersion || NaN),
      changedAt,
      weight: json.length + OVERHEAD,
    };
    if (old) folder.conflict ??= conflictOf(stored, old);
    if (old && !isNewer(stored, old)) return true;
    objects.set(identityOf(stored.object), stored);
    this.weights[budgetOf(kind)] += stored.weight - (old?.weight ?? 0);
    if (this.weights.events > LIMITS.kept.events) this.dropOldEvents();
    return old !== undefined;
  }

  of(folder: Folder): Iterable<Stored> {
    return this.folders.get(folder)?.values() ?? [];
  }

  private hasRoom(kind: Kind, object: KubeObject, changedAt: number): boolean {
    const budget = budgetOf(kind);
    if (budget === 'events') return changedAt >= this.eventsFrom;
    const weight = this.weights[budget];
    if (budget === 'supporting' && isRoutine(object))
      return weight < LIMITS.kept.routine;
    if (weight >= LIMITS.kept[budget]) this.overflowed.add(kind);
    return weight < LIMITS.kept[budget];
  }

  private noteDropped(
    kind: Kind,
    { metadata: { namespace } }: KubeObject,
  ): void {
    const namespaces = this.dropped.get(kind) ?? new Set();
    if (!namespaces.has(namespace))
      this.dropped.set(kind, namespaces.add(structuredClone(namespace)));
  }

  private dropOldEvents(): void {
    const events = [...this.folders.values()]
      .flatMap(objects => [...objects.values()])
      .filter(({ kind }) => kind === Event)
      .sort((a, b) => a.changedAt - b.changedAt);
    for (const { object, folder, weight, changedAt } of events) {
      if (this.weights.events < 0.75 * LIMITS.kept.events) return;
      this.folders.get(folder)?.delete(identityOf(object));
      this.weights.events -= weight;
      this.eventsFrom = changedAt + 1;
      this.noteDropped(Event, object);
    }
  }
}
