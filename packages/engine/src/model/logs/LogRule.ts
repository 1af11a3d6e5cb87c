import type {
  ObjectRef,
  Severity,
} from '@cluster-health/backstage-plugin-cluster-health-common';

/** The named groups of a rule's pattern. */
export type Groups = Readonly<Record<string, string>>;

/** A fault that one line of a log is enough to name. `logRules` makes a message and a check of it. */
export interface LogRule {
  /** Of its check. */
  id: string;
  /** The line holds one of these: 8 characters or more, without quotes. */
  says: readonly string[];
  /** It must match this too. */
  pattern?: RegExp;
  unless?: RegExp;
  /** By default, what its family blames. */
  blames?: ObjectRef | ((groups: Groups) => ObjectRef);
  /** By default, `warning`. */
  severity?: Severity;
  /** `{name}` is the blamed object's name, and `{node}` "node a" or "a node". */
  title: string;
  /** Why it happens, and the effect. */
  means: string;
  /** The line shows only a symptom, and this command's output would show the cause. Any fault found before explains it. NODE and COMPONENT are filled in, and for a pod NAMESPACE and POD. */
  next?: string;
  /** A healthy component says this for a moment, so it counts only once it goes on. */
  ifLasting?: boolean;
  /** A healthy component says this now and then, so it is nothing until it persists. */
  commonplace?: boolean;
  /** Phrases that show it to be over. */
  endedBy?: readonly string[];
  /** Checks of lower rank whose faults would explain this one. */
  after?: readonly string[];
  /** Checks of lower rank whose faults follow from this one. */
  explains?: readonly string[];
  /** By default, its family's. */
  runbook?: string;
}

/** The rules for one component. Causes come first: a rule's fault is put down to those of the rules above it. */
export interface LogRuleFamily {
  /** From 111 to 119, which is after the rules for particular messages and before the bare fact of a crash. */
  rank: number;
  blames: ObjectRef;
  runbook: string;
  /** Phrases that show any of its faults to be over. */
  endedBy?: readonly string[];
  rules: readonly LogRule[];
}

/** The checks that find a client cut off from the API server. */
export const CUT_OFF = [
  'log-api-unreachable',
  'log-node-heartbeat-failing',
  'log-lease-failing',
];
