import { uniqueBy } from '../../core/collections';
import { KubeObject } from '../../core/Kind';
import { metadataWith, name } from '../../core/metadata';
import {
  derived,
  fields,
  flag,
  isRecord,
  listOf,
  message,
  number,
  Shape,
  text,
} from '../../core/shape';

const MOST = {
  conditions: 40,
  references: 10,
  finalizers: 10,
  word: 100,
  depth: 4,
};

const word: Shape<string | undefined> = value =>
  typeof value === 'string' ? message(value)?.slice(0, MOST.word) : undefined;

function first<T>(limit: number, item: Shape<T>) {
  const list = listOf(item);
  return (value: unknown) =>
    list(Array.isArray(value) ? value.slice(0, limit) : value);
}

const condition = derived(
  source => ({
    ...source,
    status:
      typeof source.status === 'boolean' ||
      /^(true|false)$/.test(text(source.status) ?? '')
        ? `${source.status}`.replace(/^./, letter => letter.toUpperCase())
        : source.status,
  }),
  fields({
    type: word,
    status: word,
    reason: word,
    severity: word,
    message,
    lastTransitionTime: word,
    observedGeneration: number,
  }),
);

/** A field that is a text, or an object with one of `keys`. */
function inner(value: unknown, ...keys: string[]): string | undefined {
  return isRecord(value)
    ? keys.map(key => text(value[key])).find(Boolean)
    : text(value);
}

const STATUS = {
  conditions: first(MOST.conditions, condition),
  observedGeneration: number,
  phase: word,
  state: word,
  health: word,
  status: word,
  ready: flag,
  troubledPart: flag,
  reason: message,
  message,
  error: message,
  finishedAt: word,
};

const STATE_FIELD = /(phase|state|status|health)$/i;

/** Whether a part of a status, below its conventional fields, seems to be in trouble. */
function hasTroubledPart(part: unknown, depth = 0): boolean {
  if (typeof part !== 'object' || !part || depth > MOST.depth) return false;
  if (isRecord(part) && part.status === 'False')
    return /^(Ready|Available|Healthy|Accepted|Programmed|ResolvedRefs)$/.test(
      text(part.type) ?? '',
    );
  return Object.entries(part).some(([key, value]) =>
    typeof value === 'string'
      ? depth > 0 &&
        STATE_FIELD.test(key) &&
        /fail|err(or|$)|warn|degraded/i.test(value)
      : (depth > 0 || key !== 'conditions') &&
        key !== 'history' &&
        hasTroubledPart(value, depth + 1),
  );
}

/** Whether a status has a field of its own that goes against a good word: a failure that it counts, a test not passed, or nothing to be ready for. */
function hasDoubtfulField(status: Record<string, unknown>): boolean {
  const own = Object.entries(status).filter(([key]) => !(key in STATUS));
  return (
    own.some(
      ([key, value]) =>
        (/^(pass(ed)?|success|succeeded|healthy|valid)$/.test(key) &&
          value === false) ||
        (/^(failed|failing|unhealthy)[A-Z]/.test(key) &&
          typeof value === 'number' &&
          value > 0),
    ) ||
    (own.length > 0 &&
      own.every(([, value]) => Array.isArray(value) && !value.length))
  );
}

function conventionalStatus(status: Record<string, unknown>) {
  const { phase, state, health, conditions, parents, ancestors } = status;
  // Routes and policies have a set of conditions for each object that they attach to.
  const sets = [parents, ancestors]
    .flat()
    .filter(isRecord)
    .map(each => [each.conditions ?? []].flat());
  const attached = sets.flat();
  const lacksVerdict = sets.some(
    set => !set.some(each => isRecord(each) && each.type === 'Accepted'),
  );
  const [phaseOf, stateOf, healthOf, statusOf] = [
    phase,
    state,
    health,
    status.status,
  ].map(each => inner(each, 'status', 'state', 'phase'));
  return {
    ...status,
    conditions:
      Array.isArray(conditions) && conditions.length ? conditions : attached,
    troubledPart:
      status.troubledPart === true ||
      hasTroubledPart(status) ||
      hasDoubtfulField(status) ||
      lacksVerdict ||
      undefined,
    phase: phaseOf,
    state: stateOf,
    health: healthOf,
    status: statusOf,
    message: [health, state, status]
      .map(each => isRecord(each) && text(each.message))
      .find(Boolean),
    error: [status.error, status.errorMessage, status.failureMessage]
      .map(each => inner(each, 'message'))
      .find(Boolean),
    finishedAt:
      status.finishedAt ?? status.completionTime ?? status.completionTimestamp,
  };
}

const reference = fields({
  apiVersion: word,
  group: word,
  kind: word,
  namespace: word,
  name,
});

/** By convention, a field that points to another object is named `…Ref` or `…Refs`. */
function withReferences(spec: Record<string, unknown>) {
  const references = Object.keys(spec)
    .filter(key => /Refs?$|^references$/.test(key))
    .flatMap(key => spec[key])
    .filter(isRecord)
    .filter(({ kind }) => kind && kind !== 'Secret' && kind !== 'ConfigMap')
    .map(each => ({ group: each.apiGroup, ...each }));
  return {
    ...spec,
    // A snapshot has each of them twice: in its own field, and in this one.
    references: uniqueBy(references, each => JSON.stringify(reference(each))),
    paused:
      [spec.paused, spec.pause, spec.suspend, spec.suspended].includes(true) ||
      spec.replicas === 0 ||
      undefined,
  };
}

const SPEC = { paused: flag, references: first(MOST.references, reference) };
const PAUSE_ANNOTATION = /[/.-](paused?|suspend(ed)?|pause-reconciliation)$/;
const lifecycle = fields({
  generation: number,
  finalizers: first(MOST.finalizers, word),
});

export type Shapes = Record<string, Shape<unknown>>;

/** What the API conventions give every resource, and the further fields that a pack reads. */
export function resourceShape<
  P extends Shapes = Record<never, never>,
  S extends Shapes = Record<never, never>,
>(more: { spec?: P; status?: S; annotations?: RegExp } = {}) {
  const metadata = metadataWith(
    new RegExp(
      [PAUSE_ANNOTATION, more.annotations]
        .flatMap(each => each?.source ?? [])
        .join('|'),
    ),
  );
  return fields({
    metadata: (value: unknown) => ({ ...metadata(value), ...lifecycle(value) }),
    spec: derived(withReferences, fields({ ...SPEC, ...(more.spec as P) })),
    status: derived(
      conventionalStatus,
      fields({ ...STATUS, ...(more.status as S) }),
    ),
  });
}

export const conventionalShape = resourceShape();

/** An object of any kind whose shape is a `resourceShape`. */
export type Resource = KubeObject & ReturnType<typeof conventionalShape>;

export function hasPauseAnnotation({ metadata }: Resource): boolean {
  return Object.entries(metadata.annotations).some(
    ([key, value]) => PAUSE_ANNOTATION.test(key) && value !== 'false',
  );
}

/** Kubernetes' own groups that have a dot. Others under k8s.io are served by CRDs. */
const BUILT_IN_GROUP =
  /^(admissionregistration|apiextensions|apiregistration|authentication|(rbac\.)?authorization|certificates|coordination|discovery|events|(flowcontrol|internal)\.apiserver|((custom|external)\.)?metrics|networking|node|policy|resource|scheduling|storage|storagemigration)\.k8s\.io$/;

/** Every CRD's group has a dot and the core group has none, so this is never true of Secrets or ConfigMaps. */
export function isCustomGroup(group: string): boolean {
  return group.includes('.') && !BUILT_IN_GROUP.test(group);
}
