import { Check } from '../core/Check';
import { ClusterView } from '../core/ClusterView';
import { uniqueBy } from '../core/collections';
import { Complaint } from '../core/Complaint';
import { evidence } from '../core/evidence';
import { Finding } from '../core/Finding';
import { Kind } from '../core/Kind';
import { PlatformComponent } from '../core/PlatformComponent';
import { quote, sentences } from '../core/prose';
import { describeRef, ref, refOf, refsOf } from '../core/refs';
import { leftAloneBy } from './controllers';
import { complaintsOf, isFinishedRun } from './conventions';
import { Namespace } from './kinds/core';
import { Resource } from './kinds/resource';
import { mentionedIn } from './mentionedIn';
import { secretNamedIn, serviceNamedIn } from './namedInError';
import { isHomeOfPlatform } from './platform';
import { dependenciesOf } from './resources';
import { isRunning, warningEvidence, warningsAbout } from './warnings';

const GRACE_SECONDS = { failed: 300, unready: 900, changing: 3600 };

/** An object that was written by hand may only have left its namespace out. */
function isClusterScoped({ kind, metadata }: Resource): boolean {
  return (
    !metadata.namespace &&
    (metadata.creationTimestamp !== undefined || /^Cluster[A-Z]/.test(kind))
  );
}

function inWords({ fault, reason }: Complaint): string {
  return reason ? `${fault} (${reason})` : fault;
}

/** The finding for a resource that has complaints. It warns for the cluster's or the platform's, and a tenant's own is `info`. */
export function resourceFinding<T extends Resource>(
  state: ClusterView,
  kind: Kind<T>,
  object: T,
  isShared = isClusterScoped(object) ||
    isHomeOfPlatform(state, object.metadata.namespace),
): Finding | undefined {
  const complaints = complaintsOf(kind, object, state.now);
  const [complaint] = complaints;
  if (!complaint) return undefined;
  const { stage, fault, message, since } = complaint;
  const { namespace, deletionTimestamp } = object.metadata;
  const subject = describeRef(object);
  const warnings = uniqueBy(
    warningsAbout(state, object),
    each => each.message,
  ).slice(0, 3);
  // A condition's message is often fixed text, with the error in an Event.
  const warning = warnings.find(
    each =>
      isRunning(each, state.now) &&
      each.message &&
      !message?.includes(each.message),
  );
  const text = warning?.message ?? message;
  const mayBePassing = stage === 'changing' && since === undefined;
  return {
    object: refOf(object),
    severity:
      isShared && !mayBePassing && !isFinishedRun(object) ? 'warning' : 'info',
    title: `${subject} ${fault}`,
    explanation: sentences(
      `${subject} ${inWords(complaint)}${message ? `: ${quote(message, warning ? 260 : 440)}` : '.'}`,
      warning && `Its last warning: ${quote(warning.message, 260)}`,
    ),
    evidence: [
      ...complaints
        .slice(0, 4)
        .map(each =>
          evidence(
            object,
            `It ${inWords(each)}${each.message ? `: ${each.message}` : ''}`,
            each.since,
          ),
        ),
      ...warnings.map(warningEvidence),
    ],
    since,
    // A controller that retries moves its conditions' times.
    onset: 'or-earlier',
    graceSeconds: GRACE_SECONDS[stage],
    error:
      text && stage !== 'changing' && !isFinishedRun(object)
        ? { text, reporter: kind.id }
        : undefined,
    // kubectl ignores the namespace for a kind that has none.
    values: { namespace: namespace ?? 'default' },
    dependsOn: refsOf(
      deletionTimestamp && namespace && ref(Namespace, namespace),
      mentionedIn(state, message),
      mentionedIn(state, warning?.message),
      secretNamedIn(text, namespace),
      isShared && serviceNamedIn(state, text),
      dependenciesOf(state, kind, object),
    ),
  };
}

interface ResourceRule<T extends Resource> extends Omit<
  Check,
  'run' | 'graceSeconds'
> {
  kinds: readonly Kind<T>[];
  /** By default 5 min for a failure, 15 min for being unready, and an hour for a change. */
  graceSeconds?: number;
  /** What reconciles them, and is to blame for those that are unattended. */
  controller?: PlatformComponent;
  /** What a pack knows better than the conventions, to lay over `finding`; or `false` for no fault. */
  refine?(
    object: T,
    context: { state: ClusterView; finding: Finding; complaint: Complaint },
  ): Partial<Finding> | false | undefined;
}

/** A check that finds each object at hand of some kinds that has complaints. */
export function resourceCheck<T extends Resource>({
  kinds,
  controller,
  refine,
  graceSeconds,
  ...check
}: ResourceRule<T>): Check {
  return {
    ...check,
    graceSeconds: graceSeconds ?? GRACE_SECONDS.unready,
    run: state =>
      kinds.flatMap(kind =>
        state.known(kind).flatMap(object => {
          const finding = resourceFinding(state, kind, object);
          if (!finding) return [];
          const [complaint] = complaintsOf(kind, object, state.now);
          // A row does not show what its controller has left undone.
          if (complaint.unattended && state.isRow(object)) return [];
          if (complaint.unattended && controller)
            Object.assign(finding, leftAloneBy(state, controller));
          const refined = refine?.(object, { state, finding, complaint });
          return refined === false
            ? []
            : {
                ...finding,
                graceSeconds: graceSeconds ?? finding.graceSeconds,
                ...refined,
              };
        }),
      ),
  };
}
