import { Description, Row } from '../../core/Printed';
import { DATE, dating } from './dating';
import { ELISION, Line } from './Line';

export interface Entry {
  key: string;
  value: string;
  more: string[];
  indent: number;
  /** Where its value begins. */
  column: number;
}

const ENTRY = /^([A-Za-z][\w ./()'-]{0,120}):(?: (.*))?$/;
const CONDITION = new RegExp(
  String.raw`^([A-Za-z][\w./-]{0,120}) (True|False|Unknown)(?: (${DATE}))?(?: (${DATE}))?(?: (\S+))?(?: (.*))?$`,
);
const CONDITION_KEY =
  /^(?:Last \w+ Time|Message|Observed Generation|Reason|Status|Type)$/;

const NAME_LINE = /^Name: \S+$/;
const AFTER_NAME =
  /^(?:Namespace|Labels|Annotations|Roles?|Priority|Selector|CreationTimestamp|StorageClass|Node|Status):/;
/** Where a piece that lost its head may begin. */
const SECTION =
  /^(?:(?:Status|Spec|Conditions|Containers|Init Containers|Connection State):$|(?:Status|State|Last State|Taints|Container ID|Last Transition Time|Last Update Time|API Version|Node): \S)/;
const TELLING =
  /^(?:Conditions:$|Type: \w+$|Phase: |Restart Count: |Exit Code: |Last Observed State: |Ready: (?:True|False)|[A-Z]\w+ (?:True|False|Unknown)(?: |$))/;

/** Whether a description, or a piece of one that shows some state, begins with the first of `lines`. */
export function beginsDescription([first, ...next]: readonly Line[]): boolean {
  // A node's conditions are often all that is kept of it.
  if (CONDITION.exec(first.flat)?.[3] || /^Type Status(?: |$)/.test(first.flat))
    return true;
  if (NAME_LINE.test(first.flat))
    return next.slice(0, 4).some(line => AFTER_NAME.test(line.flat));
  return (
    (SECTION.test(first.flat) || /^(?:Message|Reason): /.test(first.flat)) &&
    next.some(line => TELLING.test(line.flat))
  );
}

/** "Last Transition Time" was `lastTransitionTime`, and "API Version" `apiVersion`. */
export function fieldOf(key: string): string {
  return key
    .replace(/^[A-Za-z]+(?= |$)/, word => word.toLowerCase())
    .replaceAll(' ', '');
}

/** The indented `Key: value` form that every describer writes. */
export class DescribedText implements Description {
  readonly entries: Entry[] = [];
  readonly events: Row[] = [];
  /** Someone left lines out of it. */
  isCut = false;
  text = '';
  private readonly tabled: Row[] = [];
  private afterBlank = false;

  /** Returns whether the line belongs to it. */
  add(line: Line): boolean {
    const { flat, indent } = line;
    const { afterBlank, entries } = this;
    this.afterBlank = !flat;
    if (!flat) return true;
    if (ELISION.test(flat)) return (this.isCut = true);
    const [first] = entries;
    const last = entries.at(-1);
    const isOuter = indent <= (first?.indent ?? 0);
    const [, key, value = ''] = ENTRY.exec(flat) ?? [];
    const isProse = !key || key.split(' ').length > 5;
    if (this.text && isOuter && afterBlank && (isProse || key === 'Name'))
      return false;

    this.text += `${flat}\n`;
    const condition = CONDITION.exec(flat);
    if (condition) this.addCondition(condition);
    else if (last && (!key || this.continues(last, line, value)))
      last.more.push(flat);
    else if (key) {
      const column =
        line.text.length -
        line.text.slice(line.text.indexOf(':') + 1).trimStart().length;
      entries.push({ key, value, more: [], indent, column });
    }
    return true;
  }

  value(key: string): string | undefined {
    const value = this.outermost(key)?.value;
    return value && !/^<(?:none|unset|nil)>$/.test(value) ? value : undefined;
  }

  values(key: string): string[] {
    const first = this.value(key);
    return [...(first ? [first] : []), ...(this.outermost(key)?.more ?? [])];
  }

  /** From its table of them, or from the runs of fields that end with a `Type`. */
  get conditions(): readonly Row[] {
    if (this.tabled.length) return this.tabled;
    const conditions: Row[] = [];
    let run: Record<string, string> = {};
    for (const { key, value, more } of this.entries) {
      if (!CONDITION_KEY.test(key) || !value) run = {};
      else run[fieldOf(key)] = [value, ...more].join('\n');
      if (key !== 'Type') continue;
      if (/^(?:True|False|Unknown)$/.test(run.status ?? ''))
        conditions.push({ ...run, type: value });
      run = {};
    }
    return conditions;
  }

  private outermost(key: string): Entry | undefined {
    const outer = this.entries[0]?.indent;
    return this.entries.find(each => each.key === key && each.indent <= outer);
  }

  /** A value goes on under itself, but a message's further lines are not indented at all. */
  private continues(
    last: Entry,
    { text, indent }: Line,
    value: string,
  ): boolean {
    if (last.value && indent >= last.column) return true;
    if (/^(?:Annotations|Labels)$/.test(last.key) && indent > last.indent + 2)
      return true;
    const outer = this.entries[0].indent;
    if (last.key !== 'Message' || last.indent <= outer) return false;
    return (
      indent > last.indent ||
      (indent <= outer &&
        Boolean(value) &&
        !/^[^:]*: {2}|^\s*Events:/.test(text))
    );
  }

  private addCondition([
    ,
    type,
    status,
    first,
    second,
    reason,
    message,
  ]: RegExpExecArray): void {
    const date = dating();
    this.tabled.push({
      type,
      status,
      reason,
      message,
      lastHeartbeatTime: second && date(first),
      lastTransitionTime: date(second ?? first),
    });
  }
}
