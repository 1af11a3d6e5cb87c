import { POD_LOG_START } from './PodLogSections';
import { countLines } from './Splitter';

/** One command and its output, or what lies between two code fences. */
export interface SessionPart {
  /** How many lines come before it. */
  offset: number;
  /** Can be read until the next part is asked for. */
  chunks: AsyncIterable<string>;
}

/** Far faster to look for than a whole border. */
const HINT = /```|(?:kubectl|\boc|\bk)(?:\.exe)? /;
/** A fence, or kubectl after any prompt that could not be a line of JSON or YAML. */
const BORDER =
  /^(?:```|(?!- |\w+: |\[\{)(?:(?:[^\s"'{].{0,120}?)?[$#%>❯] ?)?(?:kubectl|oc|k)(?:\.exe)? (?:.{0,200} )?(?:get|logs|describe|cluster-info)\b)/gm;

function findBorder(chunk: string, from: number): number | undefined {
  BORDER.lastIndex = from;
  return BORDER.exec(chunk)?.index;
}

/** Cuts a paste at its prompts and fences, since each command's output may be of another format. */
export async function* sessionParts(
  source: AsyncIterable<string>,
): AsyncGenerator<SessionPart> {
  const iterator = source[Symbol.asyncIterator]();
  let rest = '';
  let lines = 0;
  let isDone = false;
  let atLineStart = true;
  // The pod logs in a cluster-info dump may hold any text.
  let isDump = false;

  async function* untilBorder(): AsyncGenerator<string> {
    for (let isFirst = true; ; isFirst = false) {
      if (!rest) {
        const next = await iterator.next();
        isDone = Boolean(next.done);
        if (next.done) return;
        rest = next.value;
        isDump ||= rest.includes(POD_LOG_START);
      }
      const border =
        !isDump && HINT.test(rest)
          ? findBorder(rest, Number(isFirst || !atLineStart))
          : undefined;
      const text = rest.slice(0, border);
      rest = rest.slice(text.length);
      lines += countLines(text);
      if (text) atLineStart = text.endsWith('\n');
      yield text;
      if (rest) return;
    }
  }

  while (!isDone) {
    const chunks = untilBorder();
    yield { offset: lines, chunks };
    while (!(await chunks.next()).done);
  }
}
