/** Most texts need no tidying, and this is the cheaper way to find out. */
const UNTIDY = /[^ -~]| {2}/;

/** One line of at most `limit` characters. */
export function clip(text: string, limit: number): string {
  const line = (
    UNTIDY.test(text) ? text.replace(/[\s\p{Cc}]+/gu, ' ') : text
  ).trim();
  return line.length > limit
    ? `${line.slice(0, limit - 1).toWellFormed()}…`
    : line;
}

/** One line. A long one loses its middle: Go errors end with their cause. */
export function abridge(text: string, limit: number): string {
  const line = clip(text, Infinity);
  if (line.length <= limit) return line;
  const half = Math.floor(limit / 2);
  return `${line.slice(0, half)} … ${line.slice(-half)}`.toWellFormed();
}

/** A cluster's message in quotes, abridged. */
export function quote(message: string | undefined, limit = 300): string {
  return `“${abridge(message || 'no message', limit)}”`;
}

export function plural(
  count: number,
  noun: string,
  nouns = `${noun}s`,
): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** "a, b and c", or "a, b, c and 4 more". */
export function listed(items: readonly string[], limit = 3): string {
  const shown =
    items.length > limit
      ? [...items.slice(0, limit), `${items.length - limit} more`]
      : items;
  return shown.length < 2
    ? shown.join('')
    : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

/** Joins the sentences that are there. */
export function sentences(
  ...parts: (string | false | 0 | undefined)[]
): string {
  return parts.filter(Boolean).join(' ');
}
