const GRAM = 4;
const STRIDE = 5;
/** Any text this long holds a whole gram at one of the sampled places. */
const SHORTEST = GRAM + STRIDE - 1;
const BITS = 14;

interface Candidate {
  trigger: string;
  offset: number;
  /** The place and value of its last byte, a quick way to rule it out. */
  last: number;
  lastByte: number;
  mask: number;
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
 * Tells which of up to 31 groups of phrases occur in a text. It looks up four
 * characters at every fifth place, so its cost hardly grows with the number of
 * phrases, as that of one large regular expression does.
 */
export class TriggerIndex {
  private readonly slots = new Uint16Array(2 ** BITS);
  private readonly candidates: Candidate[][] = [[]];

  constructor(groups: readonly (readonly string[])[]) {
    groups.forEach((triggers, group) => {
      for (const trigger of triggers) this.add(trigger, 1 << group);
    });
  }

  /** A bit for each group that has a phrase in `text`. */
  match(text: string): number {
    const { slots, candidates } = this;
    const { length } = text;
    let found = 0;
    load(text);
    for (let at = 0; at <= length - GRAM; at += STRIDE) {
      const slot = slots[hashAt(at)];
      if (slot === 0) continue;
      for (const { trigger, offset, last, lastByte, mask } of candidates[
        slot
      ]) {
        const start = at - offset;
        if (
          start >= 0 &&
          start + last < length &&
          bytes[start + last] === lastByte &&
          text.startsWith(trigger, start)
        )
          found |= mask;
      }
    }
    return found;
  }

  private add(trigger: string, mask: number): void {
    if (trigger.length < SHORTEST)
      throw new Error(`"${trigger}" is shorter than ${SHORTEST} characters`);
    load(trigger);
    const last = trigger.length - 1;
    const lastByte = bytes[last];
    for (let offset = 0; offset < STRIDE; offset++) {
      const hash = hashAt(offset);
      this.slots[hash] ||= this.candidates.push([]) - 1;
      this.candidates[this.slots[hash]].push({
        trigger,
        offset,
        last,
        lastByte,
        mask,
      });
    }
  }
}
