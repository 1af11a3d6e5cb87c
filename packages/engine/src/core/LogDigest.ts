import type {
  Evidence,
  ObjectRef,
} from '@cluster-health/backstage-plugin-cluster-health-common';

/** The name of an object that a log speaks of but does not name. */
export const UNNAMED = 'unnamed';

/** The topics of errors that no message knows: those that count at once, and those that count if they go on. */
export const UNKNOWN_ERRORS = ['other-error', 'passing-error'];

/** What a record gives besides its object. Of `detail`, a few distinct values are kept. */
export type Facts = Readonly<Record<string, string | undefined>>;

/** One record of a log. */
export interface LogLine {
  /** Masked, and shortened. */
  text: string;
  line: number;
  /** Its place among the records, of which one line can hold many. */
  order: number;
  at?: number;
}

/** The lines of about one second: one stall or one retry often writes several. */
export interface Occurrence {
  /** 0 in a log without times. */
  at: number;
  count: number;
  /** The longest duration that they report. */
  ms: number;
}

/** All that a log says on one topic about one object. */
export interface Observation {
  /** One text may hold several logs. */
  log: { id: string; records: number };
  topic: string;
  object: ObjectRef;
  /** Tells unknown errors apart by their wording. It says nothing itself. */
  shape?: string;
  count: number;
  first: LogLine;
  last: LogLine;
  /** The line that reports the longest duration. */
  slowest?: LogLine & { ms: number };
  /** The latest occurrences, oldest first. */
  occurrences: Occurrence[];
  /** When the latest episodes began; a quiet minute ends one. Oldest first. */
  episodes: number[];
  /** How long the log goes on after the last line, in ms. */
  quietFor: number;
  /** The latest value that the lines give for each name. Masked. */
  facts: Facts;
  /** The first few distinct details, such as which requests were slow. Masked. */
  details: string[];
  /** Objects whose errors are wrapped in this one's. */
  dependsOn: ObjectRef[];
}

/** What one text says, boiled down. */
export interface LogDigest {
  /** The pod that wrote it; not known for a pasted log. */
  pod?: ObjectRef;
  /** The few lines that best explain a failure of that pod, masked. */
  decisiveLines: Evidence[];
  /** Whether it holds any message, good or bad, that the checks understand. */
  recognised: boolean;
  /** The latest time in it, in ms. */
  endsAt?: number;
  records: number;
  /** Empty for a pod's log, which only supplies evidence. */
  observations: Observation[];
}
