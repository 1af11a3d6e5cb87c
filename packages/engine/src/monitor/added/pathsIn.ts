import type { parse } from '@bufbuild/cel';
import { uniqueBy } from '../../core/collections';
import { Path } from './declaredFields';

export type Syntax = ReturnType<typeof parse>['expr'];

/** For each variable, the fields that its value may be, or be a list of. */
type Scope = ReadonlyMap<string, readonly Path[]>;

const ROOTS = ['apiVersion', 'kind', 'metadata', 'spec', 'status'];
const TYPES = 'bool bytes double int list map null_type string type uint';
const GLOBALS: Scope = new Map<string, Path[]>([
  ...ROOTS.map((name): [string, Path[]] => [name, [[name]]]),
  ...['now', ...TYPES.split(' ')].map((name): [string, Path[]] => [name, []]),
  ['self', [[]]],
]);

function constantOf(syntax?: Syntax): unknown {
  return syntax?.exprKind.case === 'constExpr'
    ? syntax.exprKind.value.constantKind.value
    : undefined;
}

const isMap = (path: Path) =>
  path.length === 0 ||
  ['metadata', 'metadata,annotations', 'spec', 'status'].includes(path.join());
const unique = (paths: readonly Path[]) =>
  uniqueBy(paths, path => JSON.stringify(path));
const below = (paths: readonly Path[], ...keys: string[]) =>
  paths.map(path => [...path, ...keys]);

/** The fields that must be kept for an expression to give the same as on the whole object. Throws on an unknown variable. */
export function pathsIn(root: Syntax): Path[] {
  const kept: Path[] = [];
  const keep = (paths: readonly Path[]): [] => {
    kept.push(...paths);
    return [];
  };
  const select = (paths: readonly Path[], key: string) => {
    keep(below(paths, key, ''));
    return below(paths, key);
  };

  function visitCall(
    name: string,
    args: Syntax[],
    scope: Scope,
  ): readonly Path[] {
    const values = args.map(each => visit(each, scope));
    const [first, second] = values;
    const [left, right] = args.map(constantOf);
    if (name === '_[_]' && typeof right === 'string')
      return select(first, right);
    if (name === '_[_]' && typeof right === 'bigint') return first;
    if (name === '_?_:_') return [...keep(first), ...values.slice(1).flat()];
    if (name === '_+_') return values.flat();
    if (name === 'size') return keep(below(values.flat(), '*', ''));
    // Of a list, `in` needs the items, and of a map just the one key.
    if (
      name === '@in' &&
      typeof left === 'string' &&
      second.length === 1 &&
      isMap(second[0])
    )
      return keep(below(second, left, ''));
    return keep(values.flat());
  }

  function visit(syntax: Syntax | undefined, scope: Scope): readonly Path[] {
    if (!syntax) return [];
    const { case: type, value } = syntax.exprKind;
    switch (type) {
      case 'identExpr': {
        const paths = scope.get(value.name);
        if (!paths)
          throw new Error(
            `There is no variable '${value.name}'; there are ${ROOTS.join(', ')}, self and now`,
          );
        keep(below(paths, ''));
        return paths;
      }
      case 'selectExpr': {
        const paths = select(visit(value.operand, scope), value.field);
        return value.testOnly ? [] : paths;
      }
      case 'callExpr': {
        const { target, args } = value;
        return unique(
          visitCall(value.function, target ? [target, ...args] : args, scope),
        );
      }
      case 'listExpr':
        return unique(value.elements.flatMap(each => visit(each, scope)));
      case 'structExpr':
        return keep(
          value.entries.flatMap(({ keyKind, value: entry }) => [
            ...(keyKind.case === 'mapKey' ? visit(keyKind.value, scope) : []),
            ...visit(entry, scope),
          ]),
        );
      case 'comprehensionExpr': {
        const inner = new Map(scope)
          .set(value.iterVar, visit(value.iterRange, scope))
          .set(value.accuVar, visit(value.accuInit, scope));
        inner.set(value.accuVar, visit(value.loopStep, inner));
        return visit(value.result, inner);
      }
      default:
        return [];
    }
  }

  keep(visit(root, GLOBALS));
  if (kept.some(path => !path.length))
    throw new Error('Name the fields of self that are needed');
  return unique(kept);
}
