import type { Evidence } from '@cluster-health/backstage-plugin-cluster-health-common';
import { Condition } from './metadata';
import { ObjectOrRef, refOf } from './refs';
import { isoTime, timeOf } from './time';

export type { Evidence };

export function evidence(
  object: ObjectOrRef,
  text: string,
  at?: number,
): Evidence {
  return {
    text,
    object: refOf(object),
    ...(at !== undefined && { at: isoTime(at) }),
  };
}

/** Quotes what a container wrote, which takes the logs permission to read. */
export function logEvidence(
  object: ObjectOrRef,
  text: string,
  at?: number,
): Evidence {
  return { ...evidence(object, text, at), log: {} };
}

export function conditionEvidence(
  object: ObjectOrRef,
  condition: Condition,
): Evidence {
  const { type, status, reason, message } = condition;
  const text = `${type}=${status}${reason ? ` (${reason})` : ''}${message ? `: ${message}` : ''}`;
  return evidence(object, text, timeOf(condition.lastTransitionTime));
}
