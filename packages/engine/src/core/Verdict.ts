import type {
  Activity,
  Coverage,
  Facts,
  Incident,
  Severity,
  Status,
  SubjectHealth,
  TenantTrouble,
  Unchecked,
  WatchedFinding,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { ExtraCheck } from './ExtraCheck';
import { DeprecatedApi, JudgedOutlook, JudgedReadiness } from './JudgedOutlook';
import { Query } from './Query';

/** @public */
export interface CheckSettings {
  enabled?: boolean;
  graceSeconds?: number;
  severity?: Severity;
}

/** @public */
export interface JudgeOptions {
  /** By check id. */
  checks?: Readonly<Record<string, CheckSettings | undefined>>;
  /** Namespaces that count as the platform; a last `*` matches any ending. */
  platformNamespaces?: readonly string[];
  /** Of the `info` incidents, report all of this namespace's and no other. */
  namespace?: string;
  /** Run beside the built-in checks. */
  extraChecks?: readonly ExtraCheck[];
  /** Also judge whether the cluster can run workloads, which takes a few more look-ups. */
  readiness?: boolean;
}

/**
 * An incident as one judgement sees it. Its texts give moments rather than
 * ages, so it stays equal from one judgement to the next unless the cluster changed.
 *
 * @public
 */
export interface Diagnosis extends Omit<
  Incident,
  'runbook' | 'resolvedAt' | 'acknowledged' | 'silenced'
> {
  runbookId: string;
  runbookValues: Record<string, string>;
  /**
   * One for each of its findings, the cause's first, at most 50. They outlast
   * pod names, so a later diagnosis that shares one is the same incident.
   */
  fingerprints: string[];
  /** Its reach as of this judgement, for matching catalog entities. */
  impact: NamespaceSet & {
    /** Without their versions. */
    operators: string[];
    /** Where it reaches some workloads, and what was read does not tell which. */
    possibly?: NamespaceSet;
  };
}

/**
 * Some of a cluster's namespaces.
 *
 * @public
 */
export interface NamespaceSet {
  /** Every one that is not in `except`. */
  clusterWide: boolean;
  except?: string[];
  /** These in any case. */
  namespaces: string[];
}

/**
 * One namespace's own troubles.
 *
 * @public
 */
export interface Tenant {
  namespace: string;
  total: number;
  /** The oldest few. */
  troubles: (Omit<TenantTrouble, 'runbook'> & { runbookId: string })[];
}

/** @public */
export interface Verdict {
  /** For data that is current: see `statusOf` for stale data. */
  status: Status;
  partial: boolean;
  /** Why the status is `unknown`, if it is. */
  error?: string;
  /** Why the cluster could not be called healthy even without its incidents. */
  blindSpot?: string;
  /** Worst first. */
  incidents: Diagnosis[];
  /** The `info` troubles by namespace, with those that `incidents` only summarises. */
  tenants?: Tenant[];
  watching?: WatchedFinding[];
  unchecked?: Unchecked[];
  activity: Activity[];
  coverage: Coverage[];
  subjects: SubjectHealth[];
  facts?: Facts;
  /** A log has none. */
  outlook?: JudgedOutlook;
  /** Whether it can run workloads, if that was asked. */
  readiness?: JudgedReadiness;
  /** For a later watch to carry on from. */
  deprecatedApis?: readonly DeprecatedApi[];
}

/** A verdict, and what a live source needs in order to keep it current. */
export interface Judgement extends Verdict {
  /** The supporting objects that the checks looked up, read or not, most wanted first. */
  queries: Query[];
  /** The value of `ClusterState.firstSeen` for the next judgement. */
  firstSeen: ReadonlyMap<string, number>;
  /** When the next grace period runs out. */
  nextAt?: number;
}
