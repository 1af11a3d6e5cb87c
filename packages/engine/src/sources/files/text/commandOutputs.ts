import { earliest } from '../../../core/time';
import { POD_LOG_END, POD_LOG_START } from './PodLogSections';
import { LOG_RECORD } from './sniff';
import { countLines } from './Splitter';

/** One command and its output, or what lies between two code fences. */
export interface CommandOutput {
  /** How many lines come before it. */
  offset: number;
  /** Can be read until the next is asked for. */
  chunks: AsyncIterable<string>;
}

/** Far faster to look for than a whole border. */
const HINT = /```|(?:kubectl|\boc|\bk)(?:\.exe)? /;
/** A fence, or kubectl after any prompt that could not be a line of JSON or YAML. */
const BORDER =
  /^(?:```|(?!- |\w+: |\[\{)(?:(?:[^\s"'{].{0,120}?)?[$#%>❯] ?)?(?:kubectl|oc|k)(?:\.exe)? (?:.{0,200} )?(?:get|logs|describe|cluster-info)\b)/gm;

const RECORD = new RegExp(`^${LOG_RECORD.source}`, 'gm');
/** How each format begins. A log before a List may lack its last newline. */
const STARTS = [
  /^(?:\[\s*)?\{\s*(?:"(?:apiVersion|kind)": ?"(?!Status")[\w./-]+",\s*){0,2}"(?:items|metadata)"|\{\n {2,4}"apiVersion": "v1",\n +"items"/gm,
  /^apiVersion: [\w./-]+\n(?![^a-z])|apiVersion: v1\n(?=items:)/gm,
  RECORD,
];
/** A chunk that ends so may end within one of those. */
const OPEN_START =
  /(?:[[{]|apiVersion: \S+|"(?:apiVersion|kind)": ?"[^"]*",)\n$/;
const START_LINES = 5;

function find(
  pattern: RegExp,
  chunk: string,
  from: number,
): number | undefined {
  pattern.lastIndex = from;
  return pattern.exec(chunk)?.index;
}

/** Cuts a paste at its prompts and fences, and where JSON, YAML and logs were joined. */
export async function* commandOutputs(
  source: AsyncIterable<string>,
): AsyncGenerator<CommandOutput> {
  const iterator = source[Symbol.asyncIterator]();
  let rest = '';
  let lines = 0;
  let isDone = false;
  let atLineStart = true;
  // The pod logs in a cluster-info dump may hold any text.
  let inPodLog = false;

  /** Returns whether there is more. */
  async function refill(): Promise<boolean> {
    for (let i = 0; i < START_LINES; i++) {
      const next = await iterator.next();
      if (next.done) break;
      rest += next.value;
      if (!OPEN_START.test(rest.slice(-100))) break;
    }
    isDone = !rest;
    return !isDone;
  }

  function take(length: number): string {
    const text = rest.slice(0, length);
    rest = rest.slice(length);
    lines += countLines(text);
    if (text) atLineStart = text.endsWith('\n');
    return text;
  }

  async function* untilBorder(): AsyncGenerator<string> {
    /** The start of another format ends this output, once it has shown its own. */
    let others: RegExp[] = [];
    for (let isFirst = true; ; isFirst = false) {
      if (!rest && !(await refill())) return;
      const mark = rest.indexOf(inPodLog ? POD_LOG_END : POD_LOG_START);
      const pastMark =
        (mark >= 0 && rest.indexOf('\n', mark) + 1) || rest.length;
      if (inPodLog) {
        inPodLog = mark < 0;
        if (!others.length) others = [RECORD];
        yield take(pastMark);
        continue;
      }
      const open = mark < 0 ? rest : rest.slice(0, mark);
      let from = Number(isFirst || !atLineStart);
      const prompt = HINT.test(open) ? find(BORDER, open, from) : undefined;
      if (!others.length) {
        const starts = STARTS.map(each => find(each, open, 0));
        const start = earliest(starts);
        if (start !== undefined)
          others = STARTS.toSpliced(starts.indexOf(start), 1);
        from = (start ?? Infinity) + 1;
      }
      // Most of a JSON list is indented, which is far faster to see.
      const mayChange = /^\S/.test(open) || /\n[^\s}\]]/.test(open);
      const changes = mayChange
        ? others.map(each => find(each, open, from))
        : [];
      const border = earliest([prompt, ...changes]);
      inPodLog = border === undefined && mark >= 0;
      yield take(border ?? pastMark);
      if (border !== undefined) return;
    }
  }

  while (!isDone) {
    const chunks = untilBorder();
    yield { offset: lines, chunks };
    while (!(await chunks.next()).done);
  }
}
