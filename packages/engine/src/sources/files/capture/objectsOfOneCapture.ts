import { compareText } from '../../../core/collections';
import { Kind } from '../../../core/Kind';
import { clip } from '../../../core/prose';
import { HOUR, latest, MINUTE } from '../../../core/time';
import { Event, Lease, Node } from '../../../model/kinds/core';
import { InputError } from '../input/InputError';
import type { Capture } from './Capture';
import type { Folder, Stored } from './Folder';

/** These are not deleted and made anew, even while a slow dump is taken. */
const LASTING = [
  'Node',
  'ClusterVersion.config.openshift.io',
  'ClusterOperator.config.openshift.io',
];
/** These are written all the time, so their copies tell when each was read. */
const RENEWED = [Node.id, Lease.id];
const ONE_CAPTURE = 15 * MINUTE;

/** Which of two copies of an object is newer. Ties go by content, so that order cannot matter. */
export function isNewer(a: Stored, b: Stored): boolean {
  const order =
    a.resourceVersion - b.resourceVersion ||
    a.changedAt - b.changedAt ||
    compareText(JSON.stringify(a.object), JSON.stringify(b.object));
  return order > 0;
}

/** Why two copies of an object cannot be from one capture, if they cannot. */
export function conflictOf(a: Stored, b: Stored): string | undefined {
  // An Insights archive keeps some objects under several names.
  if (a.folder === b.folder && a.folder.layout === 'insights') return undefined;
  const { kind, object } = a;
  const what = `${kind.kind} ${object.metadata.name}`;
  const layouts = [a.folder.layout, b.folder.layout];
  const isOneDump = !layouts.includes('loose');
  if (
    a.uid &&
    b.uid &&
    a.uid !== b.uid &&
    (!isOneDump || LASTING.includes(kind.id))
  )
    return `${what} has two UIDs`;
  const apart = RENEWED.includes(kind.id)
    ? Math.abs(a.changedAt - b.changedAt)
    : 0;
  if (apart > ONE_CAPTURE && !isOneDump)
    return `${what} is there as of two times`;
  const isOrdered = a.resourceVersion - b.resourceVersion || apart;
  const differ = JSON.stringify(a.object) !== JSON.stringify(b.object);
  return differ && !isOrdered && layouts.every(each => each === 'loose')
    ? `two copies of ${what} differ, and neither is the newer`
    : undefined;
}

function nameOf({ root }: Folder): string {
  return root || 'the top folder';
}

/** A must-gather with several images has a folder for each, and its timestamp beside them. */
function secondDump(folders: Folder[], capture: Capture): string | undefined {
  const [dump, ...others] = folders.filter(folder => folder.layout !== 'loose');
  const gathers = capture.timestamped;
  const second = others.find(
    other =>
      !gathers.some(top =>
        [dump, other].every(
          ({ root, layout }) =>
            layout === 'mustGather' && root.startsWith(top.root),
        ),
      ),
  );
  return second && `${nameOf(dump)} and ${nameOf(second)} are both dumps`;
}

/** Judged at the time of much newer files, all that was alive in a dump would look dead. */
function laterFiles(folders: Folder[]): string | undefined {
  const timeOf = (folder: Folder) =>
    latest([...folder.clocks.newest.values()]) ?? 0;
  const dated = folders.find(
    folder => folder.clocks.heartbeats.size && folder.layout !== 'loose',
  );
  const later =
    dated &&
    folders.find(
      folder =>
        folder.layout === 'loose' && timeOf(folder) - timeOf(dated) > HOUR,
    );
  return (
    later && `${nameOf(later)} is over an hour newer than ${nameOf(dated)}`
  );
}

function disjointLists(folders: Folder[]): string | undefined {
  const firstWith = new Map<string, Folder>();
  const namesOf = (folder: Folder, kind: Kind) =>
    [...folder.objects.values()]
      .filter(each => each.kind === kind)
      .map(({ object }) => object.metadata.name);
  for (const folder of folders) {
    for (const [key, { kind, namespace }] of folder.read) {
      if (namespace || kind.read !== 'watch' || kind === Event) continue;
      const first = firstWith.get(key) ?? folder;
      firstWith.set(key, first);
      if (first === folder) continue;
      const ours = new Set(namesOf(first, kind));
      const theirs = namesOf(folder, kind);
      if (ours.size && theirs.length && !theirs.some(name => ours.has(name)))
        return `the ${kind.kind} lists in ${nameOf(first)} and ${nameOf(folder)} have nothing in common`;
    }
  }
  return undefined;
}

/** The newest copy of each object. Throws if the input holds several captures. */
export function objectsOfOneCapture(capture: Capture): Iterable<Stored> {
  const folders = capture.folders.filter(folder => folder.hasSubjects);
  let conflict =
    secondDump(folders, capture) ??
    disjointLists(folders) ??
    laterFiles(folders) ??
    folders.find(folder => folder.conflict)?.conflict;
  const newest = new Map<string, Stored>();
  for (const [key, stored] of capture.folders.flatMap(each => [
    ...each.objects,
  ])) {
    const other = newest.get(key);
    conflict ??= other && conflictOf(stored, other);
    if (!other || isNewer(stored, other)) newest.set(key, stored);
  }
  if (!conflict) return newest.values();
  throw new InputError(
    `holds more than one capture, of different clusters or times (${clip(conflict, 600)})`,
    'Pass each as an input of its own.',
  );
}
