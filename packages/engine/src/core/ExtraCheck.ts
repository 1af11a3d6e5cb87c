import type {
  ObjectRef,
  Severity,
  Subject,
} from '@cluster-health/backstage-plugin-cluster-health-common';

/**
 * A custom resource that an added check reads.
 *
 * @public
 */
export interface CustomResource {
  /** With a group, so never that of Secrets or ConfigMaps. */
  apiVersion: string;
  kind: string;
  /** By default, the regular plural of `kind`. */
  plural?: string;
  /**
   * What to keep besides metadata, phase and conditions: `spec.retention.days`, or a list of
   * keys if one has a dot. A path goes on into each item of a list, and `*` is any key.
   */
  fields?: readonly (string | readonly string[])[];
}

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
      /** The `fields` that added checks declare for the kind, laid out as in the object. */
      declared?: {
        fields: Readonly<Record<string, unknown>>;
        tooLarge?: boolean;
        /** The keys that lead to each text that was cut, or masked whole. */
        altered?: readonly (readonly string[])[];
      };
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
  /** What its controller said. It also depends on the objects that this blames. */
  message?: string;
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
  /** Custom resources that it lists, each by its `kind`. */
  kinds?: readonly CustomResource[];
  /** A severity from config replaces its `info` too. */
  oneSeverity?: boolean;
  run(state: ObjectLister, now: number): ExtraFinding[];
  /** Of `items` of its kinds, those on which it has no word. The general check judges them. */
  passesOver?<T extends ReturnType<ObjectLister['list']>['items'][number]>(
    items: readonly T[],
    now: number,
  ): readonly T[];
  /** Why it may miss faults on this cluster. It names no object, since the summary shows it. */
  whyUnchecked?(state: ObjectLister, now: number): string | undefined;
}
