import type {
  Subject,
  Unchecked,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { Finding } from './Finding';
import { ClusterView } from './ClusterView';

/** A pure rule: no I/O, and no clock but `state.now`. */
export interface Check {
  id: string;
  subject: Subject;
  /** Its row in the manual's table of checks: the usual severity, and the threshold. */
  finds?: string;
  /** How long a finding must last before it raises an incident. */
  graceSeconds: number;
  /** The runbook's id, if it is not the check's. */
  runbook?: string;
  /** The probe that it rests on. While that cannot be read, its incidents stay open. */
  probe?: '/metrics' | '/readyz';
  /** How far it looks back at what a watch itself saw. A younger watch cannot tell that its fault is over. */
  looksBackMs?: number;
  /** Its `info` does not mark an application's trouble, so a severity from config replaces that too. */
  oneSeverity?: boolean;
  /** It sees objects from table rows and cut descriptions, so it concludes nothing from an empty field. */
  acceptsRows?: boolean;
  /** Its finding is left out where another check speaks of the same object. */
  lastResort?: boolean;
  /** Its warnings are of something yet to come, so they hold up no upgrade. */
  foresees?: boolean;
  run(state: ClusterView): Iterable<Finding>;
  /** Runs after correlation, on the findings that nothing explains. What it finds `explains` some of them. */
  explain?(
    state: ClusterView,
    unexplained: readonly Finding[],
  ): Iterable<Finding>;
  /** Words the one incident that stands for the `info` findings that are too many to list. */
  summarise?(findings: readonly Finding[]): Finding;
  /** Why the check can find nothing on this cluster, although its subject is there. */
  whyUnchecked?(state: ClusterView): string | undefined;
  /** Objects at hand that it could not judge. */
  unjudged?(state: ClusterView): Unchecked | undefined;
}
