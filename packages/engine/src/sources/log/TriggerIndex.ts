const GRAM = 4;
const STRIDE = 5;
/** Any text this long holds a whole gram at one of the sampled places. */
const SHORTEST = GRAM + STRIDE - 1;
const BITS = 14;

interface Candidate {
  trigger: string;
  offset: number;
  mask: number;
}

function hashAt(text: string, at: number): number {
  const gram =
    text.charCodeAt(at) |
    (text.charCodeAt(at + 1) << 8) |
    (text.charCodeAt(at + 2) << 16) |
    (text.charCodeAt(at + 3) << 24);
  return Math.imul(gram, 0x9e3779b1) >>> (32 - BITS);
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
    let found = 0;
    for (let at = 0; at <= text.length - GRAM; at += STRIDE) {
      const slot = slots[hashAt(text, at)];
      if (slot === 0) continue;
      for (const { trigger, offset, mask } of candidates[slot]) {
        const start = at - offset;
        const last = trigger.length - 1;
        if (
          start >= 0 &&
          start + last < text.length &&
          text.charCodeAt(start + last) === trigger.charCodeAt(last) &&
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
    for (let offset = 0; offset < STRIDE; offset++) {
      const hash = hashAt(trigger, offset);
      this.slots[hash] ||= this.candidates.push([]) - 1;
      this.candidates[this.slots[hash]].push({ trigger, offset, mask });
    }
  }
}
