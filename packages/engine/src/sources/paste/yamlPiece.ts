import { Fields } from '../../core/Printed';
import { isRecord } from '../../core/shape';
import { loadYaml } from '../loadYaml';
import { ELISION, Line } from './Line';

const MOST_LINES = 5000;
const KEY = /^(?:- )?[a-z][\w./-]{0,200}:(?: |$)/;
const START =
  /^(?:- )?(?:apiVersion|metadata|spec|status|conditions|last\w+Time|lastUpdated|message|reason|phase|type|observedGeneration|connectionState|catalogHealth|(?:initC|c)ontainerStatuses):(?: |$)/;
const STATE =
  /^(?:- )?(?:status: ["']?(?:True|False|Unknown)|(?:phase|lastObservedState|restartCount): )/;

/** The lines of a piece of YAML that begins at `from`, if one does. */
export function yamlLines(lines: readonly Line[], from: number): Line[] {
  if (!START.test(lines[from].flat)) return [];
  let end = from + 1;
  let outer = lines[from].indent;
  for (; end < lines.length && end - from < MOST_LINES; end++) {
    const { flat, indent } = lines[end];
    if (KEY.test(flat)) outer = Math.min(outer, indent);
    else if (
      flat &&
      indent <= outer &&
      !flat.startsWith('- ') &&
      !ELISION.test(flat)
    )
      break;
  }
  return lines.slice(from, end);
}

function parse(lines: readonly Line[]): unknown {
  const outer = Math.min(...lines.map(line => line.indent));
  const start = lines.findIndex(line => line.indent === outer);
  const isItem = (line: Line) => line.flat.startsWith('- ');
  // What comes before the outermost key is the end of a list, and in a status that is the conditions.
  const head = lines.slice(0, start);
  const pad = (width: number) => ' '.repeat(Math.max(0, width));
  const texts = lines.map(
    line => pad(line.indent - outer) + line.text.trimStart(),
  );
  if (head.length && !isItem(head[0])) {
    const indent = Math.max(head[0].indent - outer, 2);
    texts[0] = `${pad(indent - 2)}- ${head[0].flat}`;
  }
  if (head.length || isItem(lines[0])) texts.unshift('conditions:');
  try {
    return loadYaml(texts.join('\n'), { json: true });
  } catch {
    return undefined;
  }
}

/** The fields in a piece of one object's YAML. Nothing if it shows no state, or does not parse. */
export function yamlPiece(lines: readonly Line[]): Fields | undefined {
  const kept = lines.filter(({ flat }) => flat && !ELISION.test(flat));
  const hasAnchors = kept.some(({ flat }) => /[:-] &\w/.test(flat));
  if (hasAnchors || !kept.some(({ flat }) => STATE.test(flat)))
    return undefined;
  const value = parse(kept);
  if (!isRecord(value)) return undefined;
  const metadata = isRecord(value.metadata) ? value.metadata : {};
  if (isRecord(value.status)) return { ...value, metadata };
  return {
    status: value.type && value.status ? { conditions: [value] } : value,
  };
}
