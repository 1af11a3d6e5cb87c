import type {
  Evidence,
  ObjectRef,
  Severity,
  Subject,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from './ClusterView';

/** What several findings have in common, for when nothing else explains them. */
export interface Likeness {
  /** Findings with the same key are one fault. */
  key: string;
  /** Words that fault. `findings` are two or more, the worst and oldest first. */
  describe(
    findings: readonly Finding[],
  ): Pick<Finding, 'object' | 'title' | 'explanation'>;
}

/** One thing that is wrong with one object. */
export interface Finding {
  object: ObjectRef;
  severity: Severity;
  /** One line that names the fault. Readers with only the summary permission see it. */
  title: string;
  /** What broke, why, and the effect, quoting the decisive message. */
  explanation: string;
  evidence: Evidence[];
  /** When it began, in ms, if the objects tell. */
  since?: number;
  /** `since` is the true onset, so this cannot explain what began well before. */
  sudden?: boolean;
  /** It began at `since` or before, so having seen it earlier counts. */
  roughSince?: boolean;
  /** In place of the check's grace period, unless config sets that. */
  graceSeconds?: number;
  /** A short clause that ends the cause's title: "…, so webhook X has no backend". */
  effect?: string;
  /** Any workload may feel it, as with a dead scheduler. */
  clusterWide?: boolean;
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
  /** Tells this finding from the check's others over time; by default, `object`. */
  identity?: string;
  /** Shown as activity while the finding is within its grace period. */
  meanwhile?: string;
  /** Before this time the finding is a planned operation, and so are its symptoms. */
  plannedUntil?: number;
  /** Raises no incident alone: it only shows as another finding's cause or symptom. */
  supporting?: boolean;
  /** Is never the cause of another finding: an event, say, only repeats its object's trouble. */
  echo?: boolean;
  /** In a cycle of findings, this is the one to mend. */
  breaksCycle?: boolean;
  /** Runbook placeholders besides `kind`, `namespace` and `name`, which come from `object`. `case` picks the runbook's parts. */
  values?: Record<string, string | undefined>;
}

/** A pure rule: no I/O, and no clock but `now`. */
export interface Check {
  id: string;
  subject: Subject;
  /** How long a finding must last before it raises an incident. */
  graceSeconds: number;
  /** The runbook's id, if it is not the check's. */
  runbook?: string;
  /** Its `info` does not mark an application's trouble, so a severity from config replaces that too. */
  oneSeverity?: boolean;
  run(state: ClusterView, now: number): Finding[];
  /** Why the check can find nothing on this cluster, although its subject is there. */
  whyUnchecked?(state: ClusterView): string | undefined;
}
