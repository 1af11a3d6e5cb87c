const LOOK_ALIKES: Record<string, string> = {
  '<': '‹',
  '>': '›',
  '[': '［',
  ']': '］',
  '`': 'ˋ',
  '*': '∗',
};

/** Without line breaks, control characters or marks that reorder text, and cut to `limit`. */
export function oneLine(text: string, limit: number): string {
  const line = text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim();
  return (
    line.length > limit ? `${line.slice(0, limit - 1)}…` : line
  ).toWellFormed();
}

/**
 * For a description, which a portal may show as text, Markdown or HTML. No escaping is right
 * for all three, so the characters that make markup are replaced by ones that look like them.
 */
export function inert(text: string): string {
  return text.replace(/[<>[\]`*]/g, character => LOOK_ALIKES[character]);
}
