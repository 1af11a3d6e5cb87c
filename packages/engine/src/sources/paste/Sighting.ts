import { UNNAMED } from '../../core/LogDigest';
import { Sign } from '../../core/Paste';
import { Dating, Fields, Row } from '../../core/Printed';
import { ObjectRef, ref } from '../../core/refs';
import { isRecord } from '../../core/shape';
import { timeOf } from '../../core/time';
import { canBeJudged, conventionalComplaints } from '../../model/conventions';
import { Resource, resourceShape } from '../../model/kinds/resource';
import { Pod } from '../../model/kinds/workloads';
import { describedObject } from './describedObject';
import { DescribedText } from './DescribedText';
import { Shown } from './PasteReader';
import { Printer } from './Printers';

/** What one row, description or piece of YAML says of one object. */
export interface Sighting {
  printer: Printer;
  object: ObjectRef;
  row?: Row;
  /** Unset if it shows nothing that a check reads. */
  fields?: Fields;
  /** It has every field that checks read. */
  isWhole?: boolean;
  /** Whether it shows how the object is doing: not at all, in words that are understood, or in others. */
  state: 'none' | 'known' | 'unknown';
  sign?: Partial<Sign>;
}

const shape = resourceShape();
const TRUTH = /^(True|False|Unknown)(?: \((\w+)\))?$/;
/** Columns that say something else with True or False. */
const NO_CONDITION = /^(?:STATUS|MESSAGE|NAME|REASON)$/;

function refTo(
  { kind, name }: Printer,
  objectName = UNNAMED,
  namespace?: string,
) {
  return ref(kind ?? name, objectName, namespace);
}

function pairs(texts: readonly string[], separator: RegExp): object {
  return Object.fromEntries(
    texts.flatMap(each => {
      const found = separator.exec(each);
      return found
        ? [
            [
              each.slice(0, found.index),
              each.slice(found.index + found[0].length),
            ],
          ]
        : [];
    }),
  );
}

/** What the usual columns mean for any kind. */
function usualStatus(row: Row, date: Dating): object | undefined {
  const state = row.HEALTH_STATUS ?? row.PHASE ?? row.STATE ?? row.STATUS;
  const conditions = Object.entries(row).flatMap(([heading, cell = '']) => {
    const [, status, reason = row.REASON] = TRUTH.exec(cell) ?? [];
    const type = heading
      .toLowerCase()
      .replace(/(?:^|[_-])(.)/g, (_, first: string) => first.toUpperCase());
    const message = row.MESSAGE ?? row.STATUS;
    return status && !NO_CONDITION.test(heading)
      ? [{ type, status, reason, message, lastTransitionTime: date(row.SINCE) }]
      : [];
  });
  const isPhase = state && (!conditions.length || state !== row.STATUS);
  if (!conditions.length && !isPhase) return undefined;
  return {
    conditions,
    ...(isPhase && { phase: state, reason: row.REASON, message: row.MESSAGE }),
  };
}

function usualFields(
  { fields = {} }: Printer,
  row: Row,
  date: Dating,
): Fields | undefined {
  const status = usualStatus(row, date);
  const result: Record<string, unknown> = { status };
  for (const [heading, path] of Object.entries(fields)) {
    const steps = path.split('.');
    const parent = steps
      .slice(0, -1)
      .reduce((at, step) => Object((at[step] ??= {})), result);
    parent[steps[steps.length - 1]] = row[heading];
  }
  return status || Object.keys(fields).length ? result : undefined;
}

function hasFailingContainer(fields: Fields): boolean {
  const { containerStatuses, initContainerStatuses } = Pod.shape(fields).status;
  return [...containerStatuses, ...initContainerStatuses].some(({ state }) =>
    /BackOff|Err/.test(state.waiting?.reason ?? ''),
  );
}

/** By the API's conventions. The checks of a watched kind know which of its changes are benign. */
function judged(
  printer: Printer,
  fields: Fields | undefined,
): Pick<Sighting, 'state' | 'sign'> {
  if (!fields || !isRecord(fields.status)) return { state: 'none' };
  const resource: Resource = { apiVersion: '', kind: '', ...shape(fields) };
  const hasChecks = printer.kind?.read === 'watch' && printer.kind.subject;
  const complaint = conventionalComplaints(resource).find(
    each => !hasChecks || each.stage !== 'changing',
  );
  const sign = complaint && {
    fault: complaint.reason
      ? `${complaint.fault} (${complaint.reason})`
      : complaint.fault,
    message: complaint.message,
    since: complaint.since,
    isFailure: printer.kind === Pod && hasFailingContainer(fields),
  };
  const hasState =
    resource.status.conditions.length ||
    resource.status.phase ||
    resource.status.state;
  if (
    canBeJudged(resource) ||
    (hasChecks &&
      Object.values(fields.status).some(
        each => each && (!Array.isArray(each) || each.length),
      ))
  )
    return { state: 'known', sign };
  return { state: hasState ? 'unknown' : 'none' };
}

/** READY as `1/3`, or beside DESIRED. */
function byReplicas(
  row: Row,
  date: Dating,
): Pick<Sighting, 'state' | 'sign'> | undefined {
  const [ready, wanted = row.DESIRED] = (
    row.READY ??
    row.AVAILABLE ??
    ''
  ).split('/');
  if (!/^\d+$/.test(ready) || wanted === undefined) return undefined;
  // An old workload may have been short of a pod for a moment, or for ever.
  const sign = {
    fault: `has ${ready} of ${wanted} pods ready`,
    since: timeOf(date(row.AGE)),
  };
  return {
    state: 'known',
    sign: Number(ready) < Number(wanted) ? sign : undefined,
  };
}

export function ofRow(printer: Printer, row: Row, date: Dating): Sighting {
  const shown = printer.fromRow
    ? printer.fromRow(row, date)
    : usualFields(printer, row, date);
  const metadata = {
    creationTimestamp: date(row.AGE),
    labels: pairs(row.LABELS?.split(',') ?? [], /=/),
    ...shown?.metadata,
  };
  const fields = shown && { ...shown, metadata };
  const sign = printer.trouble?.(row, date);
  return {
    printer,
    object: refTo(printer, row.NAME, row.NAMESPACE),
    row,
    fields,
    isWhole: printer.name === 'Event',
    ...(printer.trouble
      ? { state: sign || !printer.showsOnlyTrouble ? 'known' : 'none', sign }
      : (byReplicas(row, date) ?? judged(printer, fields))),
  };
}

export function ofShown(
  { printer, name, namespace, source }: Shown,
  date: Dating,
): Sighting {
  const object = refTo(printer, name, namespace);
  if (!(source instanceof DescribedText))
    return { printer, object, fields: source, ...judged(printer, source) };
  const created = source.value('CreationTimestamp');
  if (printer.asRow) {
    const row = {
      NAME: name,
      NAMESPACE: namespace,
      AGE: created,
      ...printer.asRow(source),
    };
    return { ...ofRow(printer, row, date), row: undefined };
  }
  const shown =
    printer.fromDescription?.(source, date) ??
    describedObject(source, printer.kind);
  const metadata = {
    creationTimestamp: date(created),
    labels: pairs(source.values('Labels'), /=/),
    annotations: pairs(source.values('Annotations'), /: ?|=/),
    ...shown.metadata,
  };
  const fields = { ...shown, metadata };
  const hasItsEnd = printer.fromDescription
    ? source.conditions.length > 0
    : !source.isCut &&
      source.entries.at(-1)?.key === 'Events' &&
      source.entries.some(each => each.indent > source.entries[0].indent);
  const isWhole = hasItsEnd && source.entries.at(0)?.key === 'Name';
  const verdict = judged(printer, fields);
  return {
    printer,
    object,
    fields,
    isWhole,
    ...verdict,
    ...(isWhole && printer.kind?.subject && { state: 'known' }),
  };
}
