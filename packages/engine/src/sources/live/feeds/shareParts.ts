type Parts = Record<string, unknown>;

function hasParts(value: unknown): value is Parts {
  return typeof value === 'object' && value !== null;
}

/**
 * Swaps each part of `value` that equals the same part of `model` for that one,
 * so that it is in memory once: objects of one kind are much alike, and an
 * update changes little. Returns `model` itself if the two are equal.
 */
export function shareParts<T>(value: T, model: unknown): T {
  if (value === model) return model as T;
  if (!hasParts(value) || !hasParts(model)) return value;
  if (Array.isArray(value) !== Array.isArray(model)) return value;

  const parts: Parts = value;
  const keys = Object.keys(parts);
  const modelKeys = Object.keys(model);
  const frozen = Object.isFrozen(parts);
  let equal = keys.length === modelKeys.length;
  keys.forEach((key, index) => {
    const other = Object.hasOwn(model, key) ? model[key] : undefined;
    const part = frozen ? parts[key] : shareParts(parts[key], other);
    if (part === other && !frozen) parts[key] = other;
    equal &&= part === other && key === modelKeys[index];
  });
  return equal ? (model as T) : value;
}
