import { UNNAMED } from '../../core/LogDigest';
import { Fields, Row } from '../../core/Printed';
import { ObjectRef, ref } from '../../core/refs';
import { Registry } from '../../core/Registry';
import { isRecord, text as textOf } from '../../core/shape';
import { Pod } from '../../model/kinds/workloads';
import { looksLikeLog } from '../log';
import { Command, commandInProse, commandOn } from './Command';
import { beginsDescription, DescribedText } from './DescribedText';
import { jsonPiece } from './jsonPiece';
import { ELISION, FENCE, Line, RULE, toLine } from './Line';
import { PrintedRow, Printer, Printers } from './Printers';
import { Table } from './Table';
import { yamlLines, yamlPiece } from './yamlPiece';

/** One object, as a description or as a piece of YAML. */
export interface Shown {
  printer: Printer;
  name: string;
  namespace?: string;
  source: DescribedText | Fields;
}

const LOG_RECORD =
  /^(?:[IWEF]\d{4} \d\d:|time="|ts=|level=|\{"|\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\S+ (?!\S+ \S+ (?:Normal|Warning) )|[A-Z][a-z]{2} \d\d? \d\d:|\[pod\/)/;
const ERROR =
  /^(?:[Ee]rror\b|ERROR\b|[Ff]atal\b|The connection to the server|Unable to connect)/;
const TROUBLE =
  /\b(?:errors?|fail(?:ed|ing|s|ure)?|fatal|panic|unable|cannot|can't|couldn't|refused|denied|forbidden|timed out|timeout(?![=:"])|unhealthy|unavailable|unreachable|not ?ready|degraded(?!=False)|expired|invalid)\b|BackOff|x509:|\bWarning [A-Z]\w+ /i;
/** That there is nothing to show is an answer, and a deprecation is no fault. */
const NO_TROUBLE =
  /^(?:No resources found|Error from server \(NotFound\)|Warning: )/;
const HEALTH_CHECK = /\[([+-])\]([\w/.-]{1,100}) (?:ok|excluded|failed)/g;
const YAML_STATE = /^(?:- )?(?:status|phase|conditions):/;
const BEGINS_WITH_NAME = /^(?:[a-z][\w-]* )?[a-z]\w*[-./][\w./-]+ [A-Z\d]/;
const LOG_COMMAND = /^(?:logs|journalctl)$/;
const LOOK_AHEAD = 14;
const MOST_UNREAD = 100;

/**
 * Takes the tables, descriptions and pieces of YAML out of a terminal session
 * or an issue's body. It is fed the parts of one text, in order.
 */
export class PasteReader {
  readonly rows: PrintedRow[] = [];
  readonly shown: Shown[] = [];
  /** The API server's health checks, and whether each passed. */
  readonly healthChecks = new Map<string, boolean>();
  readonly logsOf: ObjectRef[] = [];
  /** Output that may show a fault, and was not understood. */
  readonly unread: { line: number; text: string }[] = [];
  /** Of the texts in which it has found something. */
  length = 0;

  private readonly printers: Printers;
  private command?: Command;
  private hasOutput = false;
  private isSession = false;
  private inFence = false;
  /** Nothing but output has come since the last command. */
  private inOutput = false;
  private table?: Table;
  /** The row on the line before, which a message may go on from. */
  private last?: PrintedRow & { indent: number };
  /** The object whose Events may follow. */
  private subject?: Shown;
  private tables = 0;
  private linesBefore = 0;
  private notYamlUntil = 0;

  constructor(registry: Registry) {
    this.printers = Printers.of(registry);
  }

  get size(): number {
    return this.rows.length + this.shown.length + this.healthChecks.size;
  }

  /** Returns the text for the log reader: every line in its place, and blank if it was no log's. */
  read(text: string, linesBefore: number): string {
    this.linesBefore = linesBefore;
    this.notYamlUntil = 0;
    const raw = text.split('\n');
    const lines = raw.map(toLine);
    const { size } = this;
    const rest: number[] = [];
    let inLog = false;
    for (let at = 0; at < lines.length;) {
      const line = lines[at];
      const isRecordOfLog = LOG_RECORD.test(line.flat);
      if (!isRecordOfLog && this.readBorder(line)) {
        inLog = LOG_COMMAND.test(this.command?.verb ?? '');
        raw[at++] = line.flat;
        continue;
      }
      const taken = isRecordOfLog ? 0 : this.take(lines, at, inLog);
      if (line.flat) this.hasOutput = true;
      if (taken) {
        inLog = false;
        raw.fill('', at, (at += taken));
        continue;
      }
      inLog ||= isRecordOfLog || looksLikeLog(line.flat);
      if (!inLog && !this.readOther(line, at)) rest.push(at);
      this.last = undefined;
      if (line.flat) this.table = undefined;
      else if (this.hasOutput) this.inOutput = false;
      at++;
    }
    if (this.size > size) this.length += text.length;
    // A few picked lines of a log weigh more than the same among many others.
    if (this.isSession || this.size) for (const at of rest) raw[at] = '';
    return raw.join('\n');
  }

  private begin(command: Command | undefined): void {
    this.command = command;
    this.hasOutput = false;
    this.table = this.last = this.subject = undefined;
    this.tables++;
    if (command?.verb === 'logs' && command.resource === 'pod' && command.name)
      this.logsOf.push(ref(Pod, command.name, command.namespace));
  }

  private readBorder({ flat }: Line): boolean {
    const isFence = FENCE.test(flat);
    const command = commandOn(isFence ? flat.replace(/^`+ ?|`+$/g, '') : flat);
    if (!isFence && !command) return false;
    if (isFence && !/^```.+```$/.test(flat)) this.inFence = !this.inFence;
    // A command may stand in one fence, and its output in the next.
    if (command || this.hasOutput) this.begin(command);
    this.inOutput = Boolean(command);
    return (this.isSession = true);
  }

  /** Returns how many lines it has read as output for people. */
  private take(lines: readonly Line[], at: number, inLog: boolean): number {
    const line = lines[at];
    if (!line.flat) return 0;
    if (this.table && (RULE.test(line.flat) || ELISION.test(line.flat)))
      return 1;
    const table = Table.under(line, this.printers, this.asked);
    if (table) {
      this.table = table;
      this.inOutput = true;
      this.last = undefined;
      return 1;
    }
    const isAboutHealth = !inLog && this.readHealthChecks(line);
    if (isAboutHealth || this.readRow(line, inLog)) return 1;
    if (inLog && lines[at - 1]?.flat) return 0;
    if (/^Events:(?: <none>)?$/.test(line.flat)) return 1;
    return (
      this.readDescription(lines, at) ||
      this.readYaml(lines, at) ||
      this.readJson(lines, at) ||
      Number(this.continueRow(line))
    );
  }

  /** The kind that the command names. */
  private get asked(): Printer | undefined {
    const { verb, resource } = this.command ?? {};
    return verb === 'get' ? this.printers.named(resource) : undefined;
  }

  private readHealthChecks({ flat }: Line): boolean {
    if (/^(?:readyz|livez|healthz) check (?:passed|failed)$/.test(flat))
      return this.healthChecks.size > 0;
    if (!/^\[[+-]\]|^Error from server.*\[\+\]/.test(flat)) return false;
    const checks = [...flat.matchAll(HEALTH_CHECK)];
    for (const [, sign, name] of checks)
      this.healthChecks.set(name, sign === '+');
    return checks.length > 0;
  }

  private readRow(line: Line, inLog: boolean): boolean {
    const { table, command, printers } = this;
    const isError = ERROR.test(line.flat);
    const row = isError ? undefined : table?.row(line);
    const found =
      table && row
        ? { printer: table.printer, row }
        : printers.row(
            line.flat,
            this.last?.printer ?? this.asked,
            command?.allNamespaces,
          );
    // Without its command, an error may be all that a failed `kubectl get > file` left.
    if (
      !found ||
      (isError && !this.isSession) ||
      (inLog && !isError && !found.row.AGE && !found.row.MESSAGE)
    )
      return false;
    this.last = { ...this.inContext(found), indent: line.indent };
    this.rows.push(this.last);
    // The log's messages know more of an error.
    return !isError;
  }

  /** Adds what the command, or the description above it, says of a row. */
  private inContext({ printer, row }: PrintedRow): PrintedRow {
    const { command, subject, printers } = this;
    const cells: Record<string, string | undefined> = {
      ...row,
      TABLE: `${this.tables}`,
    };
    cells.NAMESPACE ??= subject?.namespace ?? command?.namespace;
    const [, prefix, name] =
      /^([\w.-]+)\/(.+)$/.exec(row.OBJECT ?? row.NAME ?? '') ?? [];
    const named = printers.named(prefix);
    if (printer.name !== 'Event')
      return {
        printer: named ?? printer,
        row: { ...cells, NAME: name ?? row.NAME },
      };

    const described =
      command?.verb === 'describe'
        ? printers.named(command.resource)
        : undefined;
    const about = named ?? subject?.printer ?? described;
    if (!row.KIND && about && about.name !== 'Object') {
      cells.KIND = about.name;
      cells.NAME = name ?? subject?.name ?? command?.name;
    }
    if (subject?.source instanceof DescribedText)
      subject.source.events.push(cells);
    return { printer, row: cells };
  }

  /** A message may hold line breaks, and a terminal adds its own. */
  private continueRow({ flat, indent }: Line): boolean {
    const { last } = this;
    const isWrapped =
      last &&
      (indent > last.indent || !/\S {2,}\S|^[A-Z][a-z]* [a-z]+ /.test(flat));
    const text = ['MESSAGE', 'ERRORS', 'ERROR'].find(each => last?.row[each]);
    if (
      !text ||
      !isWrapped ||
      ERROR.test(flat) ||
      / (?:True|False|Warning) /.test(` ${flat}`)
    )
      return false;
    const row: Row = last.row;
    Object.assign(row, { [text]: `${row[text]}\n${flat}`.slice(0, 4000) });
    return true;
  }

  private readDescription(lines: readonly Line[], from: number): number {
    if (!beginsDescription(lines.slice(from, from + LOOK_AHEAD))) return 0;
    const text = new DescribedText();
    let at = from;
    for (; at < lines.length; at++) {
      const line = lines[at];
      const isOuter =
        line.indent <= lines[from].indent &&
        text.entries.at(-1)?.key !== 'Message';
      const isOther =
        FENCE.test(line.flat) ||
        Table.under(line, this.printers) ||
        (isOuter &&
          (commandOn(line.flat) ||
            ERROR.test(line.flat) ||
            LOG_RECORD.test(line.flat)));
      if (at > from && isOther) break;
      if (!text.add(line)) break;
      if (/^Events:/.test(line.flat)) {
        at++;
        break;
      }
    }
    const version = text.value('API Version');
    const kind = version && text.value('Kind');
    const group = version?.replace(/\/?v\d\w*$/, '');
    this.subject = this.show(text, text.text, 'describe', {
      kind: kind && `${kind}.${group}`,
      name:
        /^Name: /.test(text.text) && (version || !text.value('Kind'))
          ? text.value('Name')
          : undefined,
      namespace: text.value('Namespace'),
    });
    return at - from;
  }

  private readYaml(lines: readonly Line[], from: number): number {
    const piece = from < this.notYamlUntil ? [] : yamlLines(lines, from);
    if (!piece.length) return 0;
    this.notYamlUntil = from + piece.length;
    const text = piece.map(line => line.flat).join('\n');
    const fields = yamlPiece(piece);
    if (fields) {
      const metadata = isRecord(fields.metadata) ? fields.metadata : {};
      this.show(fields, text, 'get', {
        kind: textOf(fields.kind),
        name: textOf(metadata.name),
        namespace: textOf(metadata.namespace),
      });
    }
    const state = piece.find(({ flat }) => YAML_STATE.test(flat));
    if (!fields && !(state && piece.length > 2)) return 0;
    if (!fields && state) this.noteUnread(state, from);
    return piece.length;
  }

  private readJson(lines: readonly Line[], from: number): number {
    const piece = jsonPiece(lines, from);
    if (piece) this.show(piece.fields, piece.text, 'get', {});
    return piece?.length ?? 0;
  }

  private noteUnread({ flat }: Line, at: number): void {
    if (this.unread.length < MOST_UNREAD)
      this.unread.push({ line: this.linesBefore + at + 1, text: flat });
  }

  private show(
    source: Shown['source'],
    text: string,
    verb: string,
    said: { kind?: string; name?: string; namespace?: string },
  ): Shown {
    const { printers } = this;
    const command = this.command?.verb === verb ? this.command : undefined;
    const printer = printers.named(said.kind) ??
      printers.named(command?.resource) ??
      printers.knownBy(text) ?? { name: 'Object' };
    const shown = {
      printer,
      name:
        said.name ??
        command?.name ??
        printer.knownBy?.exec(text)?.slice(1).find(Boolean) ??
        UNNAMED,
      namespace: said.namespace ?? command?.namespace,
      source,
    };
    this.table = this.last = undefined;
    this.tables++;
    this.shown.push(shown);
    return shown;
  }

  /** Prose, an error or other output. Returns whether the log's messages should see it. */
  private readOther(line: Line, at: number): boolean {
    const { flat, text } = line;
    const announced = ERROR.test(flat) ? undefined : commandInProse(flat);
    const isOutput = this.inFence || this.inOutput || ERROR.test(flat);
    const isTrouble =
      (ERROR.test(flat) || TROUBLE.test(flat)) && !NO_TROUBLE.test(flat);
    const isBrokenRow =
      this.table?.printer.columns &&
      (/\S {2,}\S/.test(text) ||
        BEGINS_WITH_NAME.test(flat) ||
        /\s(?:\d+[smhd]|\d+\/\d+|True|False)\b/.test(flat));
    if ((isOutput && isTrouble) || isBrokenRow) this.noteUnread(line, at);
    if (announced && !isOutput) this.begin(announced);
    else if (flat && !isOutput && !this.table) this.subject = undefined;
    return isTrouble;
  }
}
