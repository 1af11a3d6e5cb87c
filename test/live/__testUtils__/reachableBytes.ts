import { types } from 'node:util';

const SLOT_BYTES = 8;

/** Getters are not run. */
function partsOf(object: object): unknown[] {
  const parts = Reflect.ownKeys(object).map(
    key => Object.getOwnPropertyDescriptor(object, key).value,
  );
  if (types.isMap(object)) return [...parts, ...[...object].flat()];
  return types.isSet(object) ? [...parts, ...object] : parts;
}

/**
 * About how much `root` keeps alive through properties, Maps and Sets. Unlike
 * the heap's size, this depends on nothing else in the process. What only a
 * closure holds is not seen.
 */
export function reachableBytes(root: object): number {
  const objects = new Set([root]);
  let bytes = 0;
  for (const object of objects) {
    if (ArrayBuffer.isView(object)) bytes += object.byteLength;
    // A timer is linked to other timers of the process.
    else if (object.constructor?.name !== 'Timeout') {
      for (const part of partsOf(object)) {
        bytes += SLOT_BYTES + (typeof part === 'string' ? part.length : 0);
        if (part && typeof part === 'object') objects.add(part);
      }
    }
  }
  return bytes;
}
