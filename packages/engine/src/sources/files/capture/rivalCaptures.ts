import { Kind } from '../../../core/Kind';
import { clip } from '../../../core/prose';
import { HOUR, latest, MINUTE } from '../../../core/time';
import { Event, Lease, Node } from '../../../model/kinds/core';
import {
  ClusterOperator,
  ClusterVersion,
} from '../../../packs/openshift/kinds';
import { InputError } from '../InputError';
import type { Capture } from './Capture';
import type { Stored } from './ObjectStore';
import type { Part } from './Part';

/** These are not deleted and made anew, even while a slow dump is taken. */
const LASTING: readonly Kind[] = [Node, ClusterVersion, ClusterOperator];
/** These are written all the time, so their copies tell when each was read. */
const TICKING: readonly Kind[] = [Node, Lease];
const ONE_CAPTURE = 15 * MINUTE;

export function severalCaptures(sign: string): InputError {
  return new InputError(
    `holds more than one capture, of different clusters or times (${clip(sign, 600)})`,
    'Pass each as an input of its own.',
  );
}

/** Why two copies of an object cannot be from one capture, if they cannot. */
export function clashOf(a: Stored, b: Stored): string | undefined {
  // An Insights archive keeps some objects under several names.
  if (a.part === b.part && a.part.layout === 'insights') return undefined;
  const { kind, object } = a;
  const what = `${kind.kind} ${object.metadata.name}`;
  const layouts = [a.part.layout, b.part.layout];
  const isOneDump = !layouts.includes('loose');
  if (
    a.uid &&
    b.uid &&
    a.uid !== b.uid &&
    (!isOneDump || LASTING.includes(kind))
  )
    return `${what} has two UIDs`;
  const apart = TICKING.includes(kind)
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

function nameOf({ root }: Part): string {
  return root || 'the top folder';
}

/** A must-gather with several images has a folder for each, and its timestamp beside them. */
function secondDump(parts: Part[], capture: Capture): string | undefined {
  const [dump, ...others] = parts.filter(part => part.layout !== 'loose');
  const gathers = capture.foldersWithTimestamps;
  const second = others.find(
    other =>
      !gathers.some(top =>
        [dump, other].every(
          ({ root, layout }) => layout === 'mustGather' && root.startsWith(top),
        ),
      ),
  );
  return second && `${nameOf(dump)} and ${nameOf(second)} are both dumps`;
}

/** Judged at the time of much newer files, all that was alive in a dump would look dead. */
function laterFiles(parts: Part[]): string | undefined {
  const timeOf = (part: Part) => latest([...part.clocks.newest.values()]) ?? 0;
  const dated = parts.find(
    part => part.clocks.heartbeats.size && part.layout !== 'loose',
  );
  const later =
    dated &&
    parts.find(
      part => part.layout === 'loose' && timeOf(part) - timeOf(dated) > HOUR,
    );
  return (
    later && `${nameOf(later)} is over an hour newer than ${nameOf(dated)}`
  );
}

function strangeList(parts: Part[], { store }: Capture): string | undefined {
  const firstWith = new Map<string, Part>();
  const namesOf = (part: Part, kind: Kind) =>
    [...store.of(part)]
      .filter(each => each.kind === kind)
      .map(({ object }) => object.metadata.name);
  for (const part of parts) {
    for (const [key, { kind, namespace }] of part.read) {
      if (namespace || kind.read !== 'watch' || kind === Event) continue;
      const first = firstWith.get(key) ?? part;
      firstWith.set(key, first);
      if (first === part) continue;
      const ours = new Set(namesOf(first, kind));
      const theirs = namesOf(part, kind);
      if (ours.size && theirs.length && !theirs.some(name => ours.has(name)))
        return `the ${kind.kind} lists in ${nameOf(first)} and ${nameOf(part)} have nothing in common`;
    }
  }
  return undefined;
}

/** Why the parts of an input are not one capture, if they are not. */
export function rivalryIn(capture: Capture): string | undefined {
  const parts = capture.parts.filter(part => part.hasSubjects);
  return (
    secondDump(parts, capture) ??
    strangeList(parts, capture) ??
    laterFiles(parts) ??
    parts.find(part => part.clash)?.clash
  );
}
