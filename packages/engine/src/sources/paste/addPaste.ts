import { ClusterState } from '../../core/ClusterState';
import { distinct, uniqueBy } from '../../core/collections';
import { nameOfKind } from '../../core/Kind';
import { UNNAMED } from '../../core/LogDigest';
import { Paste, Sign } from '../../core/Paste';
import { Fields } from '../../core/Printed';
import { clip, plural, sentences } from '../../core/prose';
import { describeRef, ObjectRef, ref, refKey } from '../../core/refs';
import { isRecord, message } from '../../core/shape';
import { isWithin, MINUTE } from '../../core/time';
import { Pod } from '../../model/kinds/workloads';
import { isReady, workloadNameOfPod } from '../../model/ownership';
import { trimKeepingOutput } from '../../model/trim';
import { OBJECT_NAME } from './Command';
import { dating } from './dating';
import { PasteReader } from './PasteReader';
import { ofRow, ofShown, Sighting } from './Sighting';

/** A warning that goes on is repeated within this time. */
const STILL_RUNNING = 10 * MINUTE;
const ONLY_TEXT = 'Only what the pasted text shows; other objects may exist.';

const isEvent = ({ printer }: Sighting) => printer.name === 'Event';

export function sightingsIn(
  readers: readonly PasteReader[],
  now?: number,
): Sighting[] {
  const date = dating(now);
  const byPrinter = Map.groupBy(
    readers.flatMap(each => each.rows),
    each => each.printer,
  );
  return [
    ...[...byPrinter].flatMap(([printer, all]) => {
      const rows = all.map(each => each.row);
      return (printer.select?.(rows, date) ?? rows).map(row =>
        ofRow(printer, row, date),
      );
    }),
    ...readers.flatMap(each => each.shown).map(each => ofShown(each, date)),
  ];
}

/** One part of a text may name what another leaves out: a namespace, or the one object of its kind that is unwell. */
function completer(
  sightings: readonly Sighting[],
): (object: ObjectRef) => ObjectRef {
  const named = sightings.filter(
    each => !isEvent(each) && each.object.name !== UNNAMED,
  );
  const index = (objects: ObjectRef[], keyOf: (object: ObjectRef) => string) =>
    Map.groupBy(uniqueBy(objects, refKey), keyOf);
  const homes = index(
    sightings
      .map(each => (isEvent(each) && each.sign?.object) || each.object)
      .filter(each => each.namespace && each.kind !== 'Node'),
    each => `${each.kind}/${each.name}`,
  );
  const withHome = (object: ObjectRef) => {
    const [home, another] = homes.get(`${object.kind}/${object.name}`) ?? [];
    return object.namespace || !home || another
      ? object
      : { ...object, namespace: home.namespace };
  };
  const unwell = index(
    named.filter(each => each.sign).map(each => withHome(each.object)),
    each => each.kind,
  );
  return object => {
    if (object.name !== UNNAMED) return withHome(object);
    // The pods of one workload fail alike, so any of them will do.
    const [only, another] = uniqueBy(
      unwell.get(object.kind) ?? [],
      each => `${each.namespace}/${workloadNameOfPod(each.name)}`,
    );
    return only && !another ? only : object;
  };
}

/** A piece of a description adds to what a row has said. */
function merged(earlier: Sighting | undefined, later: Sighting): Sighting {
  if (!earlier?.fields || later.row) return later;
  if (!later.fields) return later.state === 'none' ? earlier : later;
  const join = (part: string) => {
    const [before, after] = [earlier, later].map(({ fields }) =>
      isRecord(fields?.[part]) ? fields[part] : {},
    );
    const said = Object.entries(after).filter(
      ([, value]) =>
        value !== undefined && !(Array.isArray(value) && !value.length),
    );
    return { ...before, ...Object.fromEntries(said) };
  };
  const metadata = join('metadata');
  const sign = earlier.sign
    ? { ...earlier.sign, message: earlier.sign.message ?? later.sign?.message }
    : later.sign;
  if (later.isWhole)
    return {
      ...later,
      fields: { ...later.fields, metadata },
      sign: later.sign && sign,
    };
  const fields: Fields = {
    metadata,
    spec: join('spec'),
    status: join('status'),
  };
  return {
    ...earlier,
    row: undefined,
    fields,
    sign,
  };
}

function nextCommand(
  { printer, row, fields }: Sighting,
  object: ObjectRef,
): string | undefined {
  const { kind, name, namespace } = object;
  if (
    name === UNNAMED ||
    ![name, namespace ?? name].every(each => OBJECT_NAME.test(each))
  )
    return undefined;
  const where = namespace ? ` -n ${namespace}` : '';
  const command =
    printer.next?.(object, JSON.stringify(fields ?? {})) ??
    (row &&
      kind !== 'Object' &&
      kind !== 'Component' &&
      `kubectl describe ${kind.toLowerCase()} ${name}`);
  return command ? `${command}${where}` : undefined;
}

function unreadIn(
  readers: readonly PasteReader[],
  objects: readonly Sighting[],
): string[] {
  const [line, ...more] = readers.flatMap(each => each.unread);
  const unclear = objects.find(each => each.state === 'unknown');
  return [
    line &&
      sentences(
        `Line ${line.line} may show a fault, and was not understood: “${clip(message(line.text) ?? '', 200)}”.`,
        more.length &&
          `Nor ${more.length > 1 ? 'were' : 'was'} ${plural(more.length, 'more line')}.`,
        'Read that yourself, or paste the output of `kubectl get -o yaml` for what it is about.',
      ),
    unclear &&
      `The text gives the state of ${clip(describeRef(unclear.object), 200)} in words that no check knows. Paste the output of \`kubectl get -o yaml\` for it.`,
  ].flatMap(each => each ?? []);
}

/** Adds what was pasted to the state. An object that is there already, in full, counts instead. */
export function addPaste(
  state: ClusterState,
  readers: readonly PasteReader[],
  now: number,
): void {
  const { registry } = state;
  const sightings = sightingsIn(readers, now);
  const completeName = completer(sightings);
  // An Event about a node has a namespace, and the node has none.
  const complete = ({ namespace, ...object }: ObjectRef) =>
    completeName(
      registry.resolve(
        namespace && registry.find(object.kind)?.namespaced !== false
          ? { ...object, namespace }
          : object,
      ),
    );
  const byKey = new Map<string, Sighting>();
  for (const each of sightings) {
    const object = completeName(each.object);
    byKey.set(
      refKey(object),
      merged(byKey.get(refKey(object)), { ...each, object }),
    );
  }

  const paste: Paste = {
    rows: new Set(),
    signs: [],
    kinds: new Set(),
    next: new Map(),
    errors: readers
      .flatMap(each => each.unread)
      .flatMap(each => message(each.text) ?? []),
    logsOf: [],
  };
  const isOver = ({ object, lastAt }: Sign) => {
    const seen = byKey.get(refKey(object));
    const pod =
      object.kind === 'Pod' && state.find(Pod, object.name, object.namespace);
    const isWell = seen
      ? seen.state === 'known' && !seen.sign
      : pod && isReady(pod);
    return (
      isWell && (object.kind === 'Pod' || !isWithin(lastAt, STILL_RUNNING, now))
    );
  };
  const signs: Sign[] = [];
  for (const each of byKey.values()) {
    const { printer, object, fields, sign, isWhole } = each;
    const { kind } = printer;
    if (
      kind &&
      !isEvent(each) &&
      state.find(kind, object.name, object.namespace)
    )
      continue;
    const about = sign?.object ? complete(sign.object) : object;
    if (sign)
      signs.push({
        ...sign,
        object: about,
        fault: clip(message(sign.fault) ?? '', 200),
        message: message(sign.message),
      });
    const next = nextCommand(each, about);
    if (
      next &&
      (sign || !isEvent(each)) &&
      !(isEvent(each) && byKey.has(refKey(about)))
    )
      paste.next.set(refKey(about), next);
    if (
      each.state === 'known' &&
      state.coverage.get(kind?.id ?? printer.name)?.state !== 'read'
    ) {
      state.cover({
        ...(kind ? nameOfKind(kind) : { kind: printer.name }),
        state: 'read',
        detail: ONLY_TEXT,
      });
      paste.kinds.add(kind?.id ?? printer.name);
    }
    if (!kind || !fields) continue;

    const {
      kind: aboutKind = '',
      name = '',
      namespace,
    }: Partial<ObjectRef> = Object(fields.involvedObject);
    const involvedObject = aboutKind
      ? complete(ref(aboutKind, name, namespace))
      : undefined;
    const metadata = {
      ...fields.metadata,
      name: object.name,
      namespace: involvedObject?.namespace ?? object.namespace,
    };
    const trimmed = trimKeepingOutput(kind, {
      ...fields,
      metadata,
      involvedObject,
    });
    if (!trimmed) continue;
    state.put(kind, trimmed);
    if (!isWhole) paste.rows.add(trimmed);
  }
  paste.signs = signs.filter(
    each => each.lastAt === undefined || !isOver(each),
  );
  paste.logsOf = readers.flatMap(each => each.logsOf).map(complete);
  state.paste = paste;

  const checks = [...new Map(readers.flatMap(each => [...each.healthChecks]))];
  const named = (passed: boolean) =>
    checks.flatMap(([name, ok]) => (ok === passed ? name : []));
  if (checks.length && !state.probes.readyz) {
    state.probes = {
      ...state.probes,
      readyz: { passing: named(true), failing: named(false) },
    };
    state.cover({ kind: '/readyz', state: 'read' });
  }
  const isJudged =
    state.logs.length ||
    [...state.coverage.values()].some(each => each.state === 'read');
  if (!isJudged && !state.gaps.length) {
    const [command = 'kubectl describe'] = paste.next.values();
    state.gaps.push(
      `The input lists objects, and not how they are doing. Run \`${command}\` and paste that.`,
    );
  }
  state.gaps.push(...distinct(unreadIn(readers, [...byKey.values()])));
}
