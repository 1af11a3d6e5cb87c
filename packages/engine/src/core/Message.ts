import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from './ClusterView';
import { Facts } from './LogDigest';
import { LogRecord } from './LogRecord';

/** What one log record says about one object. */
export interface Meaning {
  /** For a fault, the id of the log check that judges it. */
  topic: string;
  object: ObjectRef;
  facts?: Facts;
  good?: boolean;
  /** For an error that no message knows: its wording, by which it is counted apart. */
  shape?: string;
  /** The process exits for this fault, so its exit is no news. */
  exits?: boolean;
  /** The duration that the record reports. */
  ms?: number;
}

/** What a log's earlier records told, for those that leave it out. A message may add fields. */
export interface LogContext {
  /** The record before this one. */
  previous?: string;
  /** The leader lease named last. */
  lease?: ObjectRef;
  /** The `order` of the record that last asked for a leader lease. */
  leaseWantedBy?: number;
}

/** One family of messages, in a log line, an Event, a condition or a terminal's error. */
export interface Message {
  /** Go errors wrap one another: of two in one text, the higher rank is the likelier cause. */
  rank: number;
  /** The objects that a text puts its failure down to. */
  mentions?(text: string, state: ClusterView): ObjectRef[];
  /** A few words for the title of a fault whose error is one of these. */
  reason?(text: string): string | false;
  /** `read` only gets records that hold one of these: 8 characters or more, without quotes. */
  triggers?: readonly string[];
  /** `read` only gets records that no message of a lower rank knew as a fault, or as harmless. */
  lastResort?: boolean;
  /** An empty list says that the record is known, and harmless. */
  read?(record: LogRecord, context: LogContext): Meaning[] | undefined;
}

export function fault(
  topic: string,
  object: ObjectRef,
  facts?: Facts,
): Meaning[] {
  return [{ topic, object, facts }];
}

/** Something that goes well. It may end a fault, or be shown as activity. */
export function progress(
  topic: string,
  object: ObjectRef,
  facts?: Facts,
): Meaning[] {
  return [{ topic, object, facts, good: true }];
}

/** Every match of a pattern that has no flags. */
export function matches(text: string, pattern: RegExp): RegExpExecArray[] {
  return pattern.test(text) ? [...text.matchAll(RegExp(pattern, 'g'))] : [];
}
