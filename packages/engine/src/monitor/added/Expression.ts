import type { CelInput, CelResult, CelValue } from '@bufbuild/cel';
import { isRecord } from '../../core/shape';
import { Declared, FIELDS_LIMIT, Path } from './declaredFields';
import { pathsIn, Syntax } from './pathsIn';

interface Result {
  value?: boolean | string | number | bigint;
  error?: string;
  cost?: number;
}

type Call = Extract<Syntax['exprKind'], { case: 'callExpr' }>['value'];

const LENGTH_LIMIT = 4000;
/** For one object. Each operand and each turn of a loop costs 1, and 1 more for every 16 characters or items. */
const COST_LIMIT = 10_000;
const METER = '@meter';
/** Operators that the planner provides itself. */
const SPECIAL = ['_[_]', '_?_:_', '_&&_', '_||_', '@not_strictly_false'];

const library = () =>
  require('@bufbuild/cel') as typeof import('@bufbuild/cel');

/** Whole numbers are ints, as in Kubernetes' own CEL. */
function toInput(value: unknown): CelInput {
  if (Array.isArray(value)) return value.map(toInput);
  if (isRecord(value))
    return new Map(
      Object.entries(value).map(([key, each]) => [key, toInput(each)]),
    );
  return Number.isSafeInteger(value)
    ? BigInt(value as number)
    : ((value ?? null) as CelInput);
}

/** The call, if it can be tried without an object: `duration('1d')`, or a pattern on an empty text. */
function constantCall(call: Call, syntax: Syntax): Syntax | undefined {
  if (call.args.some(each => each.exprKind.case !== 'constExpr'))
    return undefined;
  if (!call.target) return syntax;
  if (call.function !== 'matches') return undefined;
  const value = { ...call, target: library().parse("''").expr };
  return { ...syntax, exprKind: { case: 'callExpr', value } };
}

/** Passes every operand and loop condition through the meter, as the library counts no cost. */
function addMeters(
  syntax: Syntax | undefined,
  checkCall: (call: Call, syntax: Syntax) => void,
): void {
  if (!syntax) return;
  const descend = (each?: Syntax) => addMeters(each, checkCall);
  const metered = (each: Syntax): Syntax => {
    descend(each);
    const value = {
      $typeName: 'cel.expr.Expr.Call' as const,
      function: METER,
      args: [each],
    };
    return { ...each, exprKind: { case: 'callExpr', value } };
  };
  const { case: type, value } = syntax.exprKind;
  if (type === 'selectExpr') descend(value.operand);
  if (type === 'listExpr') value.elements = value.elements.map(metered);
  if (type === 'structExpr') {
    for (const entry of value.entries) {
      if (entry.keyKind.case === 'mapKey') descend(entry.keyKind.value);
      entry.value &&= metered(entry.value);
    }
  }
  if (type === 'callExpr') {
    checkCall(value, syntax);
    value.target &&= metered(value.target);
    if (value.function === '_[_]') value.args.forEach(descend);
    else value.args = value.args.map(metered);
  }
  if (type === 'comprehensionExpr') {
    [value.iterRange, value.loopStep, value.result].forEach(descend);
    value.loopCondition &&= metered(value.loopCondition);
  }
}

/** A CEL expression on one object, whose top-level fields are its variables. */
export class Expression {
  /** The fields that it needs. */
  readonly paths: readonly Path[];
  private readonly program: (variables: Record<string, CelInput>) => CelResult;
  /** An object is replaced when it changes, so its result holds unless it depends on the time. */
  private readonly results = new WeakMap<Declared, Result & { at: number }>();
  private cost = 0;

  /** Throws if the syntax or a constant is wrong, or a variable or function is unknown. */
  constructor(readonly source: string) {
    if (source.length > LENGTH_LIMIT)
      throw new Error(`An expression has at most ${LENGTH_LIMIT} characters`);
    const { celEnv, celFunc, CelScalar, isCelError, parse, plan } = library();
    const { strings } =
      require('@bufbuild/cel/ext') as typeof import('@bufbuild/cel/ext');
    const meter = celFunc(METER, [CelScalar.DYN], CelScalar.DYN, value =>
      this.charge(value),
    );
    const env = celEnv({ funcs: [...strings, meter] });
    const { expr } = parse(source);
    this.paths = pathsIn(expr);
    addMeters(expr, (call, syntax) => {
      if (!SPECIAL.includes(call.function) && !env.funcs.find(call.function))
        throw new Error(`There is no function '${call.function}'`);
      const trial = constantCall(call, syntax);
      const result = trial && plan(env, trial)();
      if (isCelError(result)) throw new Error(result.message);
    });
    this.program = plan(env, expr);
  }

  /** Never throws. */
  evaluate(declared: Declared | undefined, now: number): Result {
    if (!declared || declared.tooLarge)
      return {
        error: `the fields that checks name are not within ${FIELDS_LIMIT} characters`,
      };
    const at = /\bnow\b/.test(this.source) ? now : 0;
    const known = this.results.get(declared);
    const result =
      known?.at === at ? known : { ...this.run(declared, now), at };
    this.results.set(declared, result);
    return result;
  }

  private run({ fields }: Declared, now: number): Result {
    const { timestampFromMs } =
      require('@bufbuild/protobuf/wkt') as typeof import('@bufbuild/protobuf/wkt');
    const self = toInput(fields) as Map<string, CelInput>;
    this.cost = 0;
    // An object has no status at first, and `has(status.phase)` must work then too.
    const value = this.program({
      spec: new Map(),
      status: new Map(),
      ...Object.fromEntries(self),
      self,
      now: timestampFromMs(Math.floor(now)),
    });
    const { cost } = this;
    if (cost > COST_LIMIT)
      return { cost, error: 'it goes past the cost limit' };
    if (library().isCelError(value)) return { cost, error: value.message };
    return typeof value === 'object' ? { cost } : { cost, value };
  }

  private charge(value: CelValue): CelValue {
    const { length, size = length } = Object(value);
    this.cost += 1 + (typeof size === 'number' ? size / 16 : 0);
    if (this.cost > COST_LIMIT) throw new Error('Past the cost limit');
    return value;
  }
}
