const GRAM = 4;
const STRIDE = 5;
/** Any text this long holds a whole gram at one of the sampled places. */
const SHORTEST = GRAM + STRIDE - 1;
const BITS = 14;
const NONE: readonly never[] = [];

interface Candidate {
  trigger: string;
  offset: number;
  /** The place and value of its last byte, a quick way to rule it out. */
  last: number;
  lastByte: number;
  group: number;
}

/** Four bytes are read at once from here, far faster than four characters from a string. */
let bytes = Buffer.alloc(0);
let view = new DataView(bytes.buffer);

function load(text: string): void {
  if (text.length > bytes.length) {
    bytes = Buffer.alloc(2 * text.length);
    view = new DataView(bytes.buffer);
  }
  bytes.write(text, 'latin1');
}

function hashAt(at: number): number {
  return Math.imul(view.getInt32(at, true), 0x9e3779b1) >>> (32 - BITS);
}

/**
 * Tells which items have a trigger phrase in a text. It looks up four
 * characters at every fifth place, so its cost hardly grows with the number of
 * phrases, as that of one large regular expression does.
 */
export class TriggerIndex<T> {
  private readonly slots = new Uint16Array(2 ** BITS);
  private readonly candidates: Candidate[][] = [[]];

  constructor(
    private readonly items: readonly T[],
    triggersOf: (item: T) => readonly string[],
  ) {
    items.forEach((item, group) => {
      for (const trigger of triggersOf(item)) this.add(trigger, group);
    });
  }

  /** In the order of `items`. */
  match(text: string): readonly T[] {
    const { slots, candidates } = this;
    const { length } = text;
    let found: number[] | undefined;
    load(text);
    for (let at = 0; at <= length - GRAM; at += STRIDE) {
      const slot = slots[hashAt(at)];
      if (slot === 0) continue;
      for (const each of candidates[slot]) {
        const start = at - each.offset;
        if (
          start >= 0 &&
          start + each.last < length &&
          bytes[start + each.last] === each.lastByte &&
          !found?.includes(each.group) &&
          text.startsWith(each.trigger, start)
        )
          (found ??= []).push(each.group);
      }
    }
    if (!found) return NONE;
    if (found.length === 1) return [this.items[found[0]]];
    return found.sort((a, b) => a - b).map(each => this.items[each]);
  }

  private add(trigger: string, group: number): void {
    if (trigger.length < SHORTEST)
      throw new Error(`"${trigger}" is shorter than ${SHORTEST} characters`);
    load(trigger);
    const last = trigger.length - 1;
    const lastByte = bytes[last];
    for (let offset = 0; offset < STRIDE; offset++) {
      const hash = hashAt(offset);
      this.slots[hash] ||= this.candidates.push([]) - 1;
      const candidate = { trigger, offset, last, lastByte, group };
      this.candidates[this.slots[hash]].push(candidate);
    }
  }
}
