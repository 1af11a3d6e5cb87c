import { memoize } from '../../core/collections';
import { CustomResource } from '../../core/ExtraCheck';
import { maskSecrets } from '../../core/maskSecrets';
import { isRecord, message, MESSAGE_LIMIT, Shape } from '../../core/shape';
import { withoutOutput } from '../../model/containerOutput';

/** The keys that lead to a field. After a last empty key, only the field's presence and size are kept. */
export type Path = readonly string[];

export interface Declared {
  fields: Record<string, unknown>;
  /** Past the limit, and then `fields` is empty. */
  tooLarge?: boolean;
  altered?: readonly Path[];
}

/** For one object, in characters. */
export const FIELDS_LIMIT = 16_384;
const PER_VALUE = 8;

const isCredential = memoize((key: string) => {
  const pair = JSON.stringify({ [key.slice(-100)]: 'value' });
  return maskSecrets(pair) !== pair;
}, 1000);

function pick(source: unknown, wanted: readonly Path[]): Declared {
  let room = FIELDS_LIMIT;
  const altered = new Map<string, Path>();
  function keep(value: unknown, paths: readonly Path[], at: Path): unknown {
    const key = at.at(-1) ?? '';
    room -= PER_VALUE + key.length;
    if (room < 0) return null;
    const isWhole = paths.some(path => !path.length);
    if (Array.isArray(value)) return value.map(item => keep(item, paths, at));
    if (isRecord(value)) {
      const entries = Object.keys(value).flatMap(name => {
        const rest = isWhole
          ? [[]]
          : paths
              .filter(([first]) => first === name || first === '*')
              .map(path => path.slice(1));
        return rest.length
          ? [[name, keep(value[name], rest, [...at, name])]]
          : [];
      });
      return Object.fromEntries(entries);
    }
    if (typeof value !== 'string') return value;
    const text = withoutOutput(message(value) ?? '');
    room -= text.length;
    if (!isWhole) return '*'.repeat(text.length);
    const isMasked = text && isCredential(key);
    if (isMasked || text.length >= MESSAGE_LIMIT) altered.set(at.join(), at);
    return isMasked ? '[masked]' : text;
  }
  const fields = keep(Object(source), wanted, []) as Declared['fields'];
  if (room < 0) return { fields: {}, tooLarge: true };
  return altered.size ? { fields, altered: [...altered.values()] } : { fields };
}

/** Keeps just the `fields` of a whole object, or of one that it has trimmed before. */
export function declaredFields(
  fields: NonNullable<CustomResource['fields']>,
): Shape<Declared> {
  const paths = fields.map(each =>
    typeof each === 'string' ? each.split('.') : each,
  );
  return raw => {
    const { declared } = Object(raw);
    if (!isRecord(declared?.fields)) return pick(raw, paths);
    return declared.tooLarge
      ? { fields: {}, tooLarge: true }
      : pick(declared.fields, paths);
  };
}
