import { identityOf, Revision } from './Collection';
import { Read } from './Read';
import { Refusal } from './Refusal';

export interface Page {
  revisions: Revision[];
  /** Where the next page begins. */
  nextSlot?: number;
}

/** Every page of a list shows the cluster at the version of the first. */
export function positionOf({ cluster, query }: Read): {
  version: number;
  slot: number;
} {
  const token = query.get('continue');
  if (!token) return { version: cluster.version, slot: 0 };
  const [version, slot] = Buffer.from(token, 'base64url')
    .toString()
    .split('/')
    .map(Number);
  if (!version || !slot)
    throw new Refusal(400, 'BadRequest', 'continue key is not valid');
  return { version, slot };
}

export function tokenOf(version: number, slot: number): string {
  return Buffer.from(`${version}/${slot}`).toString('base64url');
}

export function listPage(read: Read): Page {
  const { collection, query, selects } = read;
  const { version, slot: firstSlot } = positionOf(read);
  const revisionIn = collection.snapshot(version);
  if (!revisionIn)
    throw new Refusal(
      410,
      'Expired',
      'The provided continue parameter is too old',
    );
  // Asked for any version, the API server answers from its cache, in one piece.
  const limit =
    (query.get('resourceVersion') !== '0' && Number(query.get('limit'))) ||
    Infinity;

  const revisions: Revision[] = [];
  for (let slot = firstSlot; slot < collection.slots; slot++) {
    const revision = revisionIn(slot);
    if (!revision || !selects(identityOf(revision))) continue;
    if (revisions.length === limit) return { revisions, nextSlot: slot };
    revisions.push(revision);
  }
  return { revisions };
}
