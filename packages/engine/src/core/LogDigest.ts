import type {
  Evidence,
  ObjectRef,
} from '@cluster-health/backstage-plugin-cluster-health-common';

export type FaultTopic =
  | 'api-rejected'
  | 'api-unreachable'
  | 'apiservice-failing'
  | 'approver-limit'
  | 'catalog-failing'
  | 'certificate-invalid'
  | 'conversion-failing'
  | 'crash'
  | 'csr-denied'
  | 'csr-refused'
  | 'csr-unsigned'
  | 'kubelet-without-certificate'
  | 'csv-failed'
  | 'csv-waiting'
  | 'dns-failing'
  | 'etcd-corrupt'
  | 'etcd-disk'
  | 'etcd-full'
  | 'etcd-lagging'
  | 'etcd-leaderless'
  | 'etcd-peer-down'
  | 'etcd-slow'
  | 'etcd-timeout'
  | 'etcd-unreachable'
  | 'extension-failing'
  | 'forbidden'
  | 'installplan-failing'
  | 'kubelet-certificate-expired'
  | 'lease-failing'
  | 'lease-forbidden'
  | 'lease-lost'
  | 'node-heartbeat-failing'
  | 'operatorgroup-wrong'
  | 'other-error'
  | 'passing-error'
  | 'resolution-failed'
  | 'unpack-failed'
  | 'webhook-failing'
  | 'webhook-slow';

/** Things that go well. They end faults, and some are shown as activity. */
export type ProgressTopic =
  | 'apiservice-available'
  | 'bundles-unpacking'
  | 'caches-synced'
  | 'catalog-ready'
  | 'certificate-issued'
  | 'csr-approved'
  | 'csr-handled'
  | 'csv-progressed'
  | 'csv-removed'
  | 'csv-succeeded'
  | 'etcd-alarm-cleared'
  | 'etcd-compacted'
  | 'etcd-leader-elected'
  | 'etcd-peer-active'
  | 'installplan-complete'
  | 'lease-acquired'
  | 'lease-held'
  | 'lease-wanted'
  | 'namespace-resolved'
  | 'node-registered'
  | 'serving';

export type Topic = FaultTopic | ProgressTopic;

/** The name of an object that a log speaks of but does not name. */
export const UNNAMED = 'unnamed';

/** One record of a log. */
export interface Sighting {
  /** Masked, and shortened. */
  text: string;
  line: number;
  /** Its place among the records, of which one line can hold many. */
  order: number;
  at?: number;
}

/** The sightings of about one second: one stall or one retry often writes several. */
export interface Occasion {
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
  topic: Topic;
  object: ObjectRef;
  count: number;
  first: Sighting;
  last: Sighting;
  /** The sighting that reports the longest duration. */
  slowest?: Sighting & { ms: number };
  /** The latest occasions, oldest first. */
  occasions: Occasion[];
  /** When the latest runs of sightings began; a quiet minute ends a run. Oldest first. */
  runs: number[];
  /** How long the log goes on after the last sighting, in ms. */
  quietFor: number;
  /** The latest value that the sightings give for each name. Masked. */
  facts: Readonly<Record<string, string | undefined>>;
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
