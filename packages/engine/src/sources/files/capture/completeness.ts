import { Kind } from '../../../core/Kind';
import { fields, isRecord, listOf, text } from '../../../core/shape';
import { timeOf } from '../../../core/time';
import { Event, Lease } from '../../../model/kinds/core';
import { RawObject } from './asObject';

/** Conditions whose cause lies in pods or events. No check reports them alone. */
const UNEXPLAINED =
  /^(?:(?:Available|Progressing|Established|NamesAccepted)=False|(?:Failed|NonStructuralSchema)=True)$/;

const statusOf = fields({
  conditions: listOf(fields({ type: text, status: text })),
});

export function isStored({ metadata }: RawObject): boolean {
  return Boolean(
    metadata.uid || metadata.resourceVersion || metadata.creationTimestamp,
  );
}

function hasUnexplainedFault({ status }: RawObject): boolean {
  const all = statusOf(status).conditions.map(
    each => `${each.type}=${each.status}`,
  );
  return (
    all.some(each => UNEXPLAINED.test(each)) &&
    !all.includes('ReplicaFailure=True')
  );
}

/** Whether a check could find it at fault. A manifest says nothing of any cluster. */
export function isSubject(kind: Kind, raw: RawObject): boolean {
  const isSupporting = kind.read !== 'watch' && !kind.addOn && !kind.widened;
  if (isSupporting && (!kind.canFail || hasUnexplainedFault(raw))) return false;
  if (!raw.kind || !(isSupporting || kind.addOn || kind.inManifests))
    return true;
  const hasStatus = isRecord(raw.status) && Object.keys(raw.status).length > 0;
  return hasStatus || isStored(raw);
}

/** Whether a YAML document lacks the end that kubectl always writes. Keys come sorted. */
export function lacksItsEnd(kind: Kind, raw?: RawObject): boolean {
  if (!raw?.metadata.name) return true;
  if (!isStored(raw)) return false;
  const { spec, status } = raw;
  if (kind === Event) return raw.type !== 'Normal' && raw.type !== 'Warning';
  if (kind.id === Lease.id)
    return (
      !isRecord(spec) ||
      (Boolean(spec.holderIdentity ?? spec.acquireTime) &&
        !timeOf(text(spec.renewTime)))
    );
  const { phases, conditions = [], orSpecField } = kind.endsWith ?? {};
  if (!isRecord(status)) {
    return orSpecField
      ? !isRecord(spec) || spec[orSpecField] === undefined
      : Boolean(kind.endsWith ?? kind.canFail);
  }
  const types = (Array.isArray(status.conditions) ? status.conditions : []).map(
    each => isRecord(each) && (each.type ?? each.phase),
  );
  return (
    phases?.includes(text(status.phase) ?? '') === false ||
    !types.every(Boolean) ||
    !conditions.every(type => types.includes(type))
  );
}
