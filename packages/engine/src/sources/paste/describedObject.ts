import { Kind } from '../../core/Kind';
import { Fields } from '../../core/Printed';
import { isRecord } from '../../core/shape';
import { DescribedText, Entry, fieldOf } from './DescribedText';

type Path = readonly (string | 0)[];
interface Node extends Entry {
  children: Node[];
}

const DEEPEST = 12;

function treeOf(entries: readonly Entry[]): Node[] {
  const roots: Node[] = [];
  const open: Node[] = [];
  for (const entry of entries) {
    while (open.length && open[open.length - 1].indent >= entry.indent)
      open.pop();
    const node = { ...entry, children: [] };
    (open.at(-1)?.children ?? roots).push(node);
    if (!entry.value && open.length < DEEPEST) open.push(node);
  }
  return roots;
}

/** A list is printed just as a map is, so the kind's shape is asked which it wants. */
function isList(kind: Kind | undefined, path: Path): boolean {
  if (path.at(-1) === 'conditions') return true;
  const probe = path.reduceRight<unknown>(
    (inner, step) => (step === 0 ? [inner] : { [step]: inner }),
    [{}],
  );
  return Array.isArray(
    path.reduce<unknown>((at, step) => Object(at)[step], kind?.shape(probe)),
  );
}

/** Nothing stands between two items. Keys come sorted, so one that does not follow its forerunner begins the next. */
function itemsOf(nodes: readonly Node[]): Node[][] {
  const items: Node[][] = [];
  for (const node of nodes) {
    const item = items.at(-1);
    const before = item?.at(-1);
    if (item && before && fieldOf(before.key) < fieldOf(node.key))
      item.push(node);
    else items.push([node]);
  }
  return items;
}

function valueOf(node: Node, kind: Kind | undefined, path: Path): unknown {
  const { value, more, children } = node;
  if (value === 'true' || value === 'false') return value === 'true';
  if (value) return value === '<nil>' ? undefined : [value, ...more].join('\n');
  if (!children.length) return more.length ? more : undefined;
  return isList(kind, path)
    ? itemsOf(children).map(item => mapOf(item, kind, [...path, 0]))
    : mapOf(children, kind, path);
}

function mapOf(nodes: readonly Node[], kind: Kind | undefined, path: Path) {
  return Object.fromEntries(
    nodes.map(node => {
      const field = fieldOf(node.key);
      return [field, valueOf(node, kind, [...path, field])];
    }),
  );
}

/** The object behind the output of the describer for custom resources, which prints every field. */
export function describedObject(
  text: DescribedText,
  kind: Kind | undefined,
): Fields {
  const roots = treeOf(text.entries);
  const object = mapOf(roots, kind, []);
  const metadata = isRecord(object.metadata) ? object.metadata : {};
  if (
    isRecord(object.status) ||
    (!text.isCut && object.spec && object.apiVersion)
  )
    return { ...object, metadata };
  // The head of its status is gone, or the indentation.
  const last = (key: string) =>
    text.entries.findLast(each => each.key === key)?.value;
  const phase =
    last('Phase') ??
    text.value('Status')?.replace(/^(?:True|False|Unknown)$/, '');
  const { conditions } = text;
  const status = {
    ...mapOf(roots, kind, ['status']),
    status: undefined,
    conditions,
    phase: phase || undefined,
    reason: conditions.length ? undefined : last('Reason'),
    message: conditions.length ? undefined : last('Message'),
  };
  return { spec: object.spec, status, metadata };
}
