import { isOfKind, Kind, KubeObject } from '../../../core/Kind';
import { text } from '../../../core/shape';
import { isUnwell } from '../../../model/conventions';
import { Resource } from '../../../model/kinds/resource';
import { Event } from '../../../model/kinds/core';
import { Pod } from '../../../model/kinds/workloads';
import { keptAs } from '../../../model/normalEvents';
import { isReady } from '../../../model/ownership';
import { trimKeepingOutput } from '../../../model/trim';
import { LIMITS } from '../input/limits';
import { RawObject } from './asObject';
import { Folder } from './Folder';
import { conflictOf, isNewer } from './objectsOfOneCapture';

/** What an entry costs beside its JSON. */
const OVERHEAD = 200;

function budgetOf(kind: Kind): 'events' | 'watched' | 'supporting' | 'custom' {
  if (kind.generic) return 'custom';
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
  return (
    !isOfKind(object, Pod) ||
    object.status.phase === 'Succeeded' ||
    isReady(object)
  );
}

function identityOf({ apiVersion, kind, metadata }: KubeObject): string {
  return `${apiVersion}/${kind}/${metadata.namespace ?? ''}/${metadata.name}`;
}

/** Puts an input's trimmed objects in their folders, within a fixed budget of memory. */
export class ObjectStore {
  /** For each kind, the namespaces in which objects were let go for want of room. */
  readonly dropped = new Map<Kind, Set<string | undefined>>();
  /** The kinds of which more was let go than old events and routine objects. */
  readonly overflowed = new Set<Kind>();
  private readonly folders = new Set<Folder>();
  private readonly weights = {
    events: 0,
    watched: 0,
    supporting: 0,
    custom: 0,
  };
  private eventsFrom = 0;

  /** Returns whether the folder had a copy of it already. */
  add(ofFile: Kind, raw: RawObject, folder: Folder): boolean {
    const changedAt = folder.clocks.note(ofFile, raw);
    const kind = keptAs(ofFile, raw);
    const trimmed = trimKeepingOutput(kind, raw);
    if (!trimmed) return false;
    const { objects } = folder;
    this.folders.add(folder);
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

  private hasRoom(kind: Kind, object: KubeObject, changedAt: number): boolean {
    const budget = budgetOf(kind);
    if (budget === 'events') return changedAt >= this.eventsFrom;
    const weight = this.weights[budget];
    if (budget === 'custom' && !isUnwell(object as Resource))
      return weight < LIMITS.kept.custom / 2;
    // An added check points at every object of its kind.
    const isWanted = kind.asConfigured || kind.widened;
    if (
      budget === 'supporting' &&
      !isWanted &&
      (kind.optional || isRoutine(object))
    )
      return weight < LIMITS.kept.routine;
    if (weight >= LIMITS.kept[budget]) this.overflowed.add(kind);
    return weight < LIMITS.kept[budget];
  }

  private noteDropped(kind: Kind, { metadata }: KubeObject): void {
    const namespaces = this.dropped.get(kind) ?? new Set();
    if (!namespaces.has(metadata.namespace))
      this.dropped.set(
        kind,
        namespaces.add(structuredClone(metadata.namespace)),
      );
  }

  private dropOldEvents(): void {
    const events = [...this.folders]
      .flatMap(({ objects }) => [...objects.values()])
      .filter(({ kind }) => kind === Event)
      .sort((a, b) => a.changedAt - b.changedAt);
    for (const { object, folder, weight, changedAt } of events) {
      if (this.weights.events < 0.75 * LIMITS.kept.events) return;
      folder.objects.delete(identityOf(object));
      this.weights.events -= weight;
      this.eventsFrom = changedAt + 1;
      this.noteDropped(Event, object);
    }
  }
}
