import type {
  Evidence,
  ObjectRef,
  Severity,
  Subject,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { Reach } from './Reach';

/** What several findings have in common, for when nothing else explains them. */
export interface Likeness {
  /** Findings with the same key are one fault. */
  key: string;
  /** Words that fault. `findings` are two or more, the worst and oldest first. What it leaves out is the first's. */
  describe(
    findings: readonly Finding[],
  ): Partial<Pick<Finding, 'object' | 'title' | 'explanation'>>;
}

/** What a controller said when it failed. */
export interface ReportedError {
  /** Word for word. */
  text: string;
  /** Who said so, as an Event's source names it. By default, the object's API group. */
  reporter?: string;
  /** When it was last said, if that is all that shows that the fault goes on, as with an Event. */
  at?: number;
  /** What the object relies on besides `dependsOn`, and is to blame only if other tenants fail alike on it: its node. */
  suspects?: ObjectRef[];
}

/**
 * What a finding can be in an incident. Without a role it can raise one, and be its cause.
 *
 * - `root`: the same, and in a cycle of findings this is the one to mend.
 * - `contributing`: it can be a cause, but raises no incident alone.
 * - `symptom`: it can raise one, but causes nothing, as an Event only repeats its object's trouble.
 * - `detail`: neither. It shows under another finding's incident.
 */
export type FindingRole = 'root' | 'contributing' | 'symptom' | 'detail';

export function canRaise({ role }: Finding): boolean {
  return role !== 'contributing' && role !== 'detail';
}

export function canCause({ role }: Finding): boolean {
  return role !== 'symptom' && role !== 'detail';
}

/** One thing that is wrong with one object. */
export interface Finding {
  object: ObjectRef;
  severity: Severity;
  /** The card's row, if it is not the check's. */
  subject?: Subject;
  /** One line that names the fault. Readers with only the summary permission see it. */
  title: string;
  /** What broke, why, and the effect, quoting the decisive message. */
  explanation: string;
  evidence: Evidence[];
  /** When it began, in ms, if the objects tell. */
  since?: number;
  /**
   * How `since` is meant. `exact`: this cannot explain what began well before.
   * `or-earlier`: having seen the finding earlier counts.
   */
  onset?: 'exact' | 'or-earlier';
  /** In place of the check's grace period, unless config sets that. */
  graceSeconds?: number;
  /** A short clause that ends the cause's title: "…, so webhook X has no backend". */
  effect?: string;
  /** Who else feels it. An incident reaches whom any of its findings does. */
  reach?: Reach | readonly Reach[];
  /**
   * Objects whose fault would explain this one, likeliest first. Correlation
   * goes on from each through its relations, as from a Service to its pods.
   */
  dependsOn?: ObjectRef[];
  /** Objects whose faults this one explains, where they cannot know it themselves. */
  explains?: ObjectRef[];
  /** Objects that share this very fault, such as the other pods of a workload. */
  alsoAbout?: ObjectRef[];
  alike?: Likeness;
  /** With it, the same error of several tenants is one incident, and an error whose cause is repaired is over. */
  error?: ReportedError;
  /** Tells this finding from the check's others over time; by default, `object`. */
  identity?: string;
  /** Shown as activity while the finding is within its grace period. */
  meanwhile?: string;
  /** Before this time the finding is a planned operation, and so are its symptoms. */
  plannedUntil?: number;
  role?: FindingRole;
  /** The id of a check that has nothing to add to this finding, and is left out. */
  supersedes?: string;
  /** Runbook placeholders besides `kind`, `namespace` and `name`, which come from `object`. `case` picks the runbook's parts. */
  values?: Record<string, string | undefined>;
}
