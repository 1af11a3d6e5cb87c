/** The words of a search, which mean nothing but themselves. */
export function wordsOf(search = ''): string[] {
  return search.split(/\s+/).filter(Boolean);
}

/** A test for whether every word of `search` is somewhere in some texts, in any case. */
export function matcherFor(
  search = '',
): (texts: readonly (string | undefined)[]) => boolean {
  const words = wordsOf(search.toLowerCase());
  return texts => {
    const all = texts.join('\n').toLowerCase();
    return words.every(word => all.includes(word));
  };
}
