import { withOutputApart } from './containerOutput';
import { Kind, KINDS, ObjectOf } from './kinds';

/** OLM copies a cluster-wide operator's CSV into every namespace. */
function isCopy({
  metadata,
  status,
}: ObjectOf<'ClusterServiceVersion'>): boolean {
  const home = metadata.annotations['olm.operatorNamespace'];
  return (
    metadata.labels['olm.copiedFrom'] !== undefined ||
    status.reason === 'Copied' ||
    (home !== undefined && home !== metadata.namespace)
  );
}

function isOfUse(object: ObjectOf<Kind>): boolean {
  if (!object.metadata.name) return false;
  if (object.kind === 'Event') return object.type === 'Warning';
  if (object.kind === 'ClusterServiceVersion') return !isCopy(object);
  return true;
}

/**
 * Keeps only the fields that checks and pages read. Returns nothing for an
 * object of no use: a copied CSV, a Normal event, or one without a name.
 */
export function trimKeepingOutput<K extends Kind>(
  kind: K,
  raw: unknown,
): ObjectOf<K> | undefined {
  const object = { kind, ...KINDS[kind].shape(raw) } as ObjectOf<Kind>;
  return isOfUse(object) ? (object as ObjectOf<K>) : undefined;
}

/** For a cluster whose logs not every reader may see. Whoever holds a file can read all of it. */
export function trim<K extends Kind>(
  kind: K,
  raw: unknown,
): ObjectOf<K> | undefined {
  const object = trimKeepingOutput(kind, raw);
  return object && withOutputApart(object);
}
