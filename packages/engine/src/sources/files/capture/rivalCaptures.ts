import { Kind, KINDS } from '../../../state/kinds';
import { clip } from '../../../util/prose';
import { MINUTE } from '../../../util/time';
import { InputError } from '../InputError';
import type { Capture } from './Capture';
import type { Stored } from './ObjectStore';
import type { Part } from './Part';

/** These are not deleted and made anew while a capture is taken. */
export const LASTING: readonly Kind[] = [
  'Node',
  'Namespace',
  'ClusterVersion',
  'ClusterOperator',
];
/** These are written all the time, so their copies tell when each was read. */
const TICKING: readonly Kind[] = ['Node', 'Lease'];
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
  const { kind, metadata } = a.object;
  const what = `${kind} ${metadata.name}`;
  if (a.uid && b.uid && a.uid !== b.uid) return `${what} has two UIDs`;
  const apart = Math.abs(a.changedAt - b.changedAt);
  const isLongGather =
    a.part.layout === 'mustGather' && b.part.layout === 'mustGather';
  if (TICKING.includes(kind) && apart > ONE_CAPTURE && !isLongGather)
    return `${what} is there as of two times`;
  const isOrdered =
    a.resourceVersion - b.resourceVersion || (TICKING.includes(kind) && apart);
  const differ = JSON.stringify(a.object) !== JSON.stringify(b.object);
  return differ &&
    !isOrdered &&
    a.part.layout === 'loose' &&
    b.part.layout === 'loose'
    ? `two copies of ${what} differ, and neither is the newer`
    : undefined;
}

function nameOf({ root }: Part): string {
  return root || 'the top folder';
}

/** Why the parts of an input are not one capture, if they are not. */
export function rivalryIn(capture: Capture): string | undefined {
  const parts = capture.parts.filter(part => part.hasSubjects);
  const [dump, ...otherDumps] = parts.filter(part => part.layout !== 'loose');
  // A must-gather with several images has a folder for each, and its timestamp beside them.
  const gathers = capture.foldersWithTimestamps;
  const rival = otherDumps.find(
    other =>
      !gathers.some(top =>
        [dump, other].every(
          ({ root, layout }) => layout === 'mustGather' && root.startsWith(top),
        ),
      ),
  );
  if (rival) return `${nameOf(dump)} and ${nameOf(rival)} are both dumps`;

  const firstWith = new Map<string, Part>();
  const namesOf = (part: Part, kind: Kind) =>
    [...capture.store.of(part)]
      .filter(({ object }) => object.kind === kind)
      .map(({ object }) => object.metadata.name);
  for (const part of parts) {
    for (const [key, { kind, namespace }] of part.read) {
      if (namespace || KINDS[kind].use !== 'watched' || kind === 'Event')
        continue;
      const first = firstWith.get(key) ?? part;
      firstWith.set(key, first);
      if (first === part) continue;
      const [ours, theirs] = [
        new Set(namesOf(first, kind)),
        namesOf(part, kind),
      ];
      if (ours.size && theirs.length && !theirs.some(name => ours.has(name)))
        return `the ${kind} lists in ${nameOf(first)} and ${nameOf(part)} have nothing in common`;
    }
  }
  return capture.parts.find(part => part.clash)?.clash;
}
