/** No cell that a check reads lies further right. */
const LONGEST = 4000;
const ENTITIES: Record<string, string> = {
  lt: '<',
  gt: '>',
  quot: '"',
  amp: '&',
};

/** One line of a paste, without what Markdown and HTML put around it. */
export interface Line {
  text: string;
  indent: number;
  /** Trimmed, and with single spaces. */
  flat: string;
}

export function toLine(raw: string): Line {
  let text = raw
    .slice(0, LONGEST)
    .trimEnd()
    .replace(/^ {0,3}(?:> ?){1,4}/, '')
    .replace(/<\/?(?:pre|code|br|b|details|summary) ?\/?>/g, '')
    .replace(/&(lt|gt|quot|amp);/g, (_, name: string) => ENTITIES[name])
    .replace(/^(\s*)(?:\*\*(.*)\*\*|`([^`]+)`?|([^`]+)`)$/, '$1$2$3$4');
  // A table with borders, as Markdown and etcdctl draw them.
  if (/^\s*\|.*\|$/.test(text)) text = text.replaceAll('|', '\t').trim();
  const flat = text.replace(/\s+/g, ' ').trim();
  const margin = text.slice(0, text.length - text.trimStart().length);
  return { text, indent: margin.replaceAll('\t', '  ').length, flat };
}

export const FENCE = /^(?:```|~~~)/;
/** Where someone left lines out. */
export const ELISION = /^[[(<]?(?:\.{2,}|…|\. \. \.|-*snip+(?:ed)?-*)[\])>]?$/i;
/** The line under a header, or a table's border. */
export const RULE = /^[-+=: ]{3,}$/;
