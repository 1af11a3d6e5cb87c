import type {
  ObjectRef,
  Severity,
  Subject,
} from '@cluster-health/backstage-plugin-cluster-health-common';

/**
 * The part of a cluster's state that an added check can rely on.
 *
 * @public
 */
export interface ObjectLister {
  list(
    kind: string,
    scope?: {
      namespace?: string;
      labels?: Readonly<Record<string, string | undefined>>;
    },
  ): {
    items: readonly {
      apiVersion?: string;
      metadata: {
        name: string;
        namespace?: string;
        creationTimestamp?: string;
        labels: Readonly<Record<string, string | undefined>>;
      };
      /** With `phase` and `conditions`, where the kind has those. */
      status?: object;
    }[];
    /** False when more objects may exist than were read. */
    complete: boolean;
  };
}

/** @public */
export interface ExtraFinding {
  object: ObjectRef;
  severity: Severity;
  title: string;
  explanation: string;
  evidence: { text: string; object?: ObjectRef; at?: string }[];
  /** When it began, in ms. */
  since?: number;
  /** Objects whose fault would explain this one, likeliest first. */
  dependsOn?: ObjectRef[];
}

/**
 * A check to run beside the built-in ones. It sees less than they do, so
 * that the engine's own state stays free to change.
 *
 * @public
 */
export interface ExtraCheck {
  id: string;
  subject: Subject;
  graceSeconds: number;
  run(state: ObjectLister, now: number): ExtraFinding[];
}
