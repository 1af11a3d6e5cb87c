import { textMap } from '../../core/shape';

export const MAX_OPENSHIFT = 'olm.maxOpenShiftVersion';

const lists = textMap(/^(operatorframework\.io\/|olm\.)properties$/);

/**
 * Gives a CSV's metadata the one property that is read as an annotation, since its lists of
 * properties are long. They are not parsed as JSON, which would turn a bare 4.10 into 4.1.
 */
export function withMaxOpenShiftVersion(
  metadata: Record<string, unknown>,
): Record<string, unknown> {
  const property = Object.values(lists(metadata.annotations))
    .filter(list => list?.includes(MAX_OPENSHIFT))
    .flatMap(list => list?.match(/\{[^{}]*\}/g) ?? [])
    .find(each => each.includes(`"${MAX_OPENSHIFT}"`));
  if (!property) return metadata;
  const value =
    /"value"\s*:\s*["\\]*([^"\\,}\s]{0,40})/.exec(property)?.[1] ?? '';
  return {
    ...metadata,
    annotations: {
      ...Object(metadata.annotations),
      // A copy, since a slice would keep the whole list alive.
      [MAX_OPENSHIFT]: structuredClone(value),
    },
  };
}
