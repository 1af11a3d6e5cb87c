import { Kind, pluralOf } from '../../core/Kind';
import { Printed, Row } from '../../core/Printed';
import { Registry } from '../../core/Registry';
import { Layout } from './Layout';

/** How one kind is printed, whether or not a pack has said so. */
export interface Printer extends Omit<Printed, 'kind'> {
  name: string;
  /** Set if its objects can be judged. */
  kind?: Kind;
}

export interface PrintedRow {
  printer: Printer;
  row: Row;
}

interface Columns {
  printer: Printer;
  usual: string[];
  wide: string[];
  /** For rows that lost their header. */
  plain: Layout;
  withNamespace: Layout;
}

/** Flags add these to any table. */
const ADDED = ['NAMESPACE', 'LABELS'];
/** So many headings are no coincidence, whatever else the header has. */
const DISTINCTIVE = 5;

const indexes = new WeakMap<Registry, Printers>();

/** The packs' columns, indexed for reading text. */
export class Printers {
  private readonly all: Printer[];
  private readonly columns: Columns[];
  private readonly byWord = new Map<string, Printer>();

  static of(registry: Registry): Printers {
    if (!indexes.has(registry)) indexes.set(registry, new Printers(registry));
    return indexes.get(registry)!;
  }

  private constructor(registry: Registry) {
    const declared = registry.packs
      .flatMap(pack => pack.printed ?? [])
      .map(({ kind, ...rest }): Printer =>
        typeof kind === 'string'
          ? { ...rest, name: kind, kind: registry.find(kind) }
          : { ...rest, name: kind.kind, kind },
      );
    const others = registry.kinds
      .filter(kind => !declared.some(each => each.kind?.id === kind.id))
      .map(kind => ({ name: kind.kind, kind }));
    this.all = [...declared, ...others];
    for (const printer of this.all.toReversed()) {
      const { name, kind, names = [] } = printer;
      const words = [name, kind?.plural ?? pluralOf(name), kind?.shortName];
      for (const word of [...words, ...names].flatMap(each => each ?? [])) {
        this.byWord.set(word.toLowerCase(), printer);
        if (kind)
          this.byWord.set(`${word.toLowerCase()}.${kind.group}`, printer);
      }
    }
    this.columns = declared.flatMap(printer =>
      (printer.columns ?? []).map(header => {
        const [usual, wide = []] = header
          .split(' | ')
          .map(each => each.split(' '));
        const cells = { LABELS: /\S+=\S*|<none>/, ...printer.cells };
        const layout = (...first: string[]) =>
          new Layout(
            [...first, ...usual, ...wide, 'LABELS'],
            cells,
            first.length + usual.length,
          );
        const plain = layout();
        const isGlobal = printer.kind?.namespaced === false;
        const withNamespace = isGlobal ? plain : layout('NAMESPACE');
        return { printer, usual, wide, plain, withNamespace };
      }),
    );
  }

  /** The headings of several words, with `_` between those. */
  get phrases(): string[] {
    return this.columns
      .flatMap(({ usual, wide }) => [...usual, ...wide])
      .filter(heading => heading.includes('_'));
  }

  /** For a kind as a command, a row or a description names it: `po`, `deployment.apps` or `Pod`. */
  named(resource: string | undefined): Printer | undefined {
    if (
      !resource ||
      resource === 'all' ||
      !/^[a-z][\w.-]{0,300}$/i.test(resource)
    )
      return undefined;
    const [word] = resource.split('.');
    const group = resource.slice(word.length + 1).replace(/^v\d\w*\./, '');
    const bare = this.byWord.get(word.toLowerCase());
    const isSame =
      !group.includes('.') ||
      !bare?.kind ||
      bare.kind.otherGroups?.includes(group);
    const singular = word.replace(/ies$/, 'y').replace(/([^su])s$/, '$1');
    return (
      this.byWord.get(`${word.toLowerCase()}.${group}`) ??
      (isSame ? bare : undefined) ?? {
        name: singular[0].toUpperCase() + singular.slice(1),
      }
    );
  }

  /** The printers that write this header, or all but its last columns; the closest first. */
  withHeader(headings: readonly string[]): Printer[] {
    const own = headings.filter(each => !ADDED.includes(each));
    const fits = ({ usual, wide }: Columns) =>
      usual.every(each => own.includes(each))
        ? usual.length >= DISTINCTIVE ||
          own.every(each => usual.includes(each) || wide.includes(each))
        : own.length > 2 && own.every((each, index) => usual[index] === each);
    const distance = ({ usual }: Columns) =>
      Math.abs(usual.length - own.length);
    return this.columns
      .filter(fits)
      .sort((a, b) => distance(a) - distance(b))
      .map(each => each.printer);
  }

  /** The printer whose words a description or a status has. */
  knownBy(text: string): Printer | undefined {
    return this.all.find(each => each.knownBy?.test(text));
  }

  /** A line that is a row by its looks alone. `likely` is the kind of the command, or of the row before. */
  row(
    line: string,
    likely?: Printer,
    hasNamespace?: boolean,
  ): PrintedRow | undefined {
    for (const printer of this.all) {
      for (const pattern of printer.lines ?? []) {
        const row = pattern.exec(line)?.groups;
        if (row) return { printer, row };
      }
    }
    const candidates = [
      ...this.columns.filter(each => each.printer === likely),
      ...this.columns.filter(each => each.printer !== likely),
    ];
    for (const { printer, plain, withNamespace } of candidates) {
      if (plain.strictness < (printer === likely ? 1 : 2)) continue;
      const [first, second] =
        hasNamespace === false
          ? [plain, withNamespace]
          : [withNamespace, plain];
      const row = first.match(line) ?? second.match(line);
      if (row) return { printer, row };
    }
    return undefined;
  }
}
