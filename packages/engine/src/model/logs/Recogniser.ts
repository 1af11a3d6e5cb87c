import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { FaultTopic, ProgressTopic, Topic } from '../../core/LogDigest';
import { LogRecord } from './LogRecord';

/** What one record says about one object. */
export interface Seen {
  topic: Topic;
  object: ObjectRef;
  good?: boolean;
  facts?: Record<string, string | undefined>;
  /** A few distinct ones are kept. */
  detail?: string;
  /** The duration that the record reports. */
  ms?: number;
}

/** What earlier records told, for those that leave it out. */
export interface ReadingContext {
  /** The leader lease named last. */
  lease?: ObjectRef;
  /** When leadership was last lost. */
  lostAt?: number;
  /** When the process was last told to stop. */
  stoppedAt?: number;
  /** The webhook whose failure the next record may repeat. */
  failedOpen?: string;
}

/** Knows one family of messages. */
export interface Recogniser {
  /** It only gets records that hold one of these: 8 characters or more, without quotes. */
  triggers: readonly string[];
  /** It only gets records that no recogniser before it knew. */
  lastResort?: boolean;
  /** An empty list says that the record is known, and harmless. */
  read(record: LogRecord, context: ReadingContext): Seen[] | undefined;
}

export function fault(
  topic: FaultTopic,
  object: ObjectRef,
  rest?: Pick<Seen, 'facts' | 'detail' | 'ms'>,
): Seen[] {
  return [{ topic, object, ...rest }];
}

export function progress(
  topic: ProgressTopic,
  object: ObjectRef,
  facts?: Seen['facts'],
): Seen[] {
  return [{ topic, object, good: true, facts }];
}

/** A lost race between two writers, or a caller that hung up. */
export const HARMLESS =
  /the object has been modified|context canceled|operation was canceled|code = Canceled|use of closed network connection/;
