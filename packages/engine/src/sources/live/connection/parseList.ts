import { withoutManagedFields } from './withoutManagedFields';

const ITEMS = '"items":[';
/** Small enough for the text and its objects to be freed by V8's quick collections. */
const PIECE_BYTES = 32 * 1024;
/** What all items of a list begin with: any `apiVersion` and `kind`, and this. */
const OPENING = /^\{[^{]{0,300}"metadata":\{/;

function itemsIn(text: string): unknown[] | undefined {
  try {
    return JSON.parse(withoutManagedFields(`[${text}]`));
  } catch {
    return undefined;
  }
}

/**
 * Parses a list's items a few at a time, and returns the text of the list without those.
 * It cuts where an item seems to begin. A piece parses only if one does; otherwise the rest stays whole.
 */
export function* parseList(bytes: Buffer): Generator<unknown[], string> {
  const first = bytes.indexOf(ITEMS) + ITEMS.length;
  const opening = OPENING.exec(bytes.toString('utf8', first, first + 400));
  const border = `},${opening?.[0]}`;
  let from = first;
  while (opening && first >= ITEMS.length) {
    const to = bytes.indexOf(border, from + PIECE_BYTES) + 1;
    const items = to && itemsIn(bytes.toString('utf8', from, to));
    if (!items) break;
    yield items;
    from = to + 1;
  }
  const rest =
    from === first
      ? bytes
      : Buffer.concat([bytes.subarray(0, first), bytes.subarray(from)]);
  return withoutManagedFields(rest.toString());
}
