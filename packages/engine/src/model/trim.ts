import { Kind, KubeObject } from '../core/Kind';
import { withOutputApart } from './containerOutput';

/**
 * Keeps only the fields that checks and pages read. Returns nothing for an
 * object of no use: a copied CSV, a Normal event, or one without a name.
 */
export function trimKeepingOutput<T extends KubeObject>(
  kind: Kind<T>,
  raw: unknown,
): T | undefined {
  const object = kind.shape(raw);
  return object.metadata.name && kind.keep?.(object) !== false
    ? object
    : undefined;
}

/** For a cluster whose logs not every reader may see. Whoever holds a file can read all of it. */
export function trim<T extends KubeObject>(
  kind: Kind<T>,
  raw: unknown,
): T | undefined {
  const object = trimKeepingOutput(kind, raw);
  return object && withOutputApart(kind, object);
}
