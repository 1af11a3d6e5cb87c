import type {
  ObjectRef,
  Subject,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { Finding } from '../../core/Finding';
import { LogLine, Observation, Occurrence } from '../../core/LogDigest';
import { ObservedLog } from './ObservedLog';

/** An observation, and how it has recurred of late. */
export interface LoggedFault extends Observation {
  /** The occurrences that count: the latest, since the last recovery. */
  recent: Occurrence[];
  /** The lines in `recent`. */
  recentCount: number;
  /** From the first of `recent` to the last, in ms; endless in a log without times. */
  lasted: number;
  /** The latest line to show that all was well, whether before the fault or after. */
  recovery?: Observation;
}

/** What a check has to say; counts, times and lines are added to it. */
export interface Description extends Omit<
  Finding,
  'object' | 'severity' | 'evidence' | 'error'
> {
  /** The object to blame, if it is not the observation's. */
  object?: ObjectRef;
  /** By default, `warning`. */
  severity?: Finding['severity'];
  /** The error of the call that failed. Its reason ends the title. */
  error?: string;
  /** In place of the fault's first and last lines, and its count. */
  evidence?: Finding['evidence'];
  /** Further observations whose last lines are evidence. */
  seeAlso?: (Observation | undefined)[];
}

/** Something that went well, shown as activity. */
export interface Note {
  line: LogLine;
  object: ObjectRef;
  text: string;
}

/** How one kind of fault in a log is judged. `logChecks` makes checks of these. */
export interface LogCheck {
  id: string;
  subject?: Subject;
  runbook?: string;
  /** What to judge, if it is not each observation whose topic is `id`. */
  select?(log: ObservedLog): Observation[];
  /** The observations that end the fault if they come after it. */
  recoveries?(fault: Observation, log: ObservedLog): Observation[];
  /** The fault comes back so often that a recovery does not end it. */
  flapping?(fault: Observation, log: ObservedLog): boolean;
  /** The silence, in ms, that ends the fault, if it is not the usual one. */
  endsAfter?(fault: LoggedFault): number | undefined;
  /** Whether the fault has recurred enough to call for a person; by default, 3 times. */
  alarms?(fault: LoggedFault): boolean;
  /** One line is ordinary, even in a paste of a few lines. */
  commonplace?: boolean;
  /** It speaks only to alarm, and not beside pasted objects that are unwell. */
  lastResort?: boolean;
  /** In this state it raises no alarm, and yet the log cannot be called healthy. */
  inconclusive?: 'alarm' | 'minor';
  describe(fault: LoggedFault, log: ObservedLog): Description;
  activity?(log: ObservedLog): Note[];
}
