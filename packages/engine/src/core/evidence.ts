import type {
  Evidence,
  ObjectRef,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { Condition } from './metadata';
import { isoTime, timeOf } from './time';

export function evidence(
  object: ObjectRef,
  text: string,
  at?: number,
): Evidence {
  return { text, object, ...(at !== undefined && { at: isoTime(at) }) };
}

/** Quotes what a container wrote, which takes the logs permission to read. */
export function logEvidence(
  object: ObjectRef,
  text: string,
  at?: number,
): Evidence {
  return { ...evidence(object, text, at), log: {} };
}

export function conditionEvidence(
  object: ObjectRef,
  condition: Condition,
): Evidence {
  const { type, status, reason, message } = condition;
  const text = `${type}=${status}${reason ? ` (${reason})` : ''}${message ? `: ${message}` : ''}`;
  return evidence(object, text, timeOf(condition.lastTransitionTime));
}
