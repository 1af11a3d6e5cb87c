import { Fields } from '../../core/Printed';
import { isRecord } from '../../core/shape';
import { Line } from './Line';

const MOST_LINES = 500;
const STATE =
  /"status": ?"(?:True|False|Unknown)"|"(?:phase|lastObservedState)":/;

/** An object's status, its conditions or one of those, as jq or jsonpath prints them from `from` on. */
export function jsonPiece(
  lines: readonly Line[],
  from: number,
): { fields: Fields; text: string; length: number } | undefined {
  const { flat, indent } = lines[from];
  if (!/^(?:[[{]$|\[?\{ ?")/.test(flat)) return undefined;
  const ahead = lines.slice(from, from + (flat.length > 1 ? 1 : MOST_LINES));
  const length =
    1 +
    ahead.findIndex(line => line.indent <= indent && /[}\]]$/.test(line.flat));
  const text = ahead
    .slice(0, length)
    .map(line => line.flat)
    .join('\n');
  if (!STATE.test(text)) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    const isStatus = isRecord(value) && !value.type;
    if (isStatus && (value.metadata || value.status)) return undefined;
    const status = isStatus ? value : { conditions: [value].flat() };
    return { fields: { status }, text: text.replace(/[",]/g, ''), length };
  } catch {
    return undefined;
  }
}
