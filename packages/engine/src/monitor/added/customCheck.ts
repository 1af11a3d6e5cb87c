import {
  ClusterObject,
  ClusterReader,
  CustomCheck,
  CustomFinding,
} from '../../core/CustomCheck';
import { ExtraCheck, ExtraFinding, ObjectLister } from '../../core/ExtraCheck';
import { groupOf } from '../../core/Kind';
import { ref } from '../../core/refs';
import { timeOf } from '../../core/time';
import { assertCustom, withStatus } from './customKind';
import { FIELDS_LIMIT } from './declaredFields';
import { faultOfCheckId } from './faultOfCheckId';
import { Item } from './Matcher';

function dateOf(timestamp: string | undefined): Date | undefined {
  const time = timeOf(timestamp);
  return time ? new Date(time) : undefined;
}

/** A copy, so that a check can neither change the engine's state nor come to rely on its shape. */
function toClusterObject(kind: string, item: Item): ClusterObject {
  const { apiVersion = '', metadata, declared } = item;
  const { phase, conditions } = withStatus({ status: item.status }).status;
  if (declared?.tooLarge)
    throw new Error(
      `The fields of ${kind} ${metadata.name} are larger than ${FIELDS_LIMIT} characters. Declare fewer.`,
    );
  return {
    ref: ref(kind, metadata.name, metadata.namespace, groupOf(apiVersion)),
    labels: { ...metadata.labels },
    createdAt: dateOf(metadata.creationTimestamp),
    phase,
    conditions: conditions.flatMap(
      ({ type, status = 'Unknown', reason, message, lastTransitionTime }) =>
        type
          ? { type, status, reason, message, since: dateOf(lastTransitionTime) }
          : [],
    ),
    ...(declared && { fields: structuredClone(declared.fields) }),
  };
}

function toFinding(finding: CustomFinding): ExtraFinding {
  const { object, severity, title, explanation, dependsOn } = finding;
  const evidence = (finding.evidence ?? [explanation]).map(text => ({
    text,
    object,
  }));
  const since = finding.since?.getTime() || undefined;
  return { object, severity, title, explanation, dependsOn, evidence, since };
}

/**
 * A check as a backend module adds it, for `extraChecks`. Throws if its id or one of its kinds is wrong.
 *
 * @public
 */
export function customCheck(check: CustomCheck): ExtraCheck {
  const { id, subject = 'workloads', graceSeconds = 0, kinds = [] } = check;
  const fault = faultOfCheckId(id);
  if (fault) throw new Error(fault);
  kinds.forEach(assertCustom);
  if (new Set(kinds.map(each => each.kind)).size < kinds.length)
    throw new Error(`The check ${id} declares two kinds of one name`);

  const readerOf = (state: ObjectLister): ClusterReader => ({
    list(wanted, { namespace, labels } = {}) {
      const isName = typeof wanted === 'string';
      const kind = isName ? wanted : wanted.kind;
      const declared = kinds.find(each => each.kind === kind);
      if (!isName && declared?.apiVersion !== wanted.apiVersion)
        throw new Error(
          `${kind} of ${wanted.apiVersion} is not among the check's kinds`,
        );
      const { items, complete } = state.list(kind, { namespace, labels });
      return {
        items: items.map(each => toClusterObject(kind, each)),
        complete,
      };
    },
  });
  return {
    id,
    subject,
    graceSeconds,
    kinds,
    run: (state, now) =>
      check.run(readerOf(state), new Date(now)).map(toFinding),
  };
}
