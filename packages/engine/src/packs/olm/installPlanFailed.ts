import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { conditionEvidence, evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import {
  byCreation,
  changedAt,
  conditionOf,
  createdAt,
} from '../../core/objects';
import { listed, quote, sentences } from '../../core/prose';
import { fullName, refOf, refsOf } from '../../core/refs';
import { MINUTE, timeOf } from '../../core/time';
import { mentionedIn } from '../../model/mentionedIn';
import { ClusterServiceVersion, InstallPlan, Subscription } from './kinds';
import { olmController } from './olmItself';

/** Unpacking a bundle alone may take ten minutes. */
const INSTALL_TIME = 30 * MINUTE;

function subscribersOf(
  state: ClusterView,
  { metadata }: InstallPlan,
): Subscription[] {
  return state
    .known(Subscription, metadata.namespace)
    .filter(each => each.status.installPlanRef.name === metadata.name);
}

/** OLM keeps old plans. Only the one that a Subscription follows matters; without those to read, the newest. */
function isCurrent(state: ClusterView, plan: InstallPlan): boolean {
  const { namespace } = plan.metadata;
  if (
    state.list(Subscription, { namespace }).complete ||
    state.known(Subscription, namespace).length
  ) {
    return subscribersOf(state, plan).length > 0;
  }
  return (
    state.known(InstallPlan, namespace).toSorted(byCreation).at(-1) === plan
  );
}

/** A plan covers every operator of its namespace that is due, and some may have got through. */
function unfinishedCsvs(
  state: ClusterView,
  { metadata, spec }: InstallPlan,
): string[] {
  return spec.clusterServiceVersionNames.filter(
    name =>
      state.get(ClusterServiceVersion, name, metadata.namespace).object?.status
        .phase !== 'Succeeded',
  );
}

/** The current plans that have failed or are still at work. */
export function troubledPlans(state: ClusterView): InstallPlan[] {
  return state
    .known(InstallPlan)
    .filter(
      plan =>
        /^(Failed|Installing|Planning)$/.test(plan.status.phase ?? '') &&
        isCurrent(state, plan),
    )
    .filter(
      plan =>
        !plan.spec.clusterServiceVersionNames.length ||
        unfinishedCsvs(state, plan).length > 0,
    );
}

/** The runbook's way to another version deletes `csv`, so it is offered only for one that never ran. */
function runbookValues(
  state: ClusterView,
  subscription: Subscription | undefined,
  csv: string | undefined,
): Finding['values'] {
  if (!subscription || !csv) return { case: 'other' };
  const { namespace, name } = subscription.metadata;
  const find = (wanted = '') =>
    state.get(ClusterServiceVersion, wanted, namespace);
  const next = find(csv);
  if (next.state !== 'missing' && next.object?.status.phase !== 'Pending')
    return { case: 'other' };
  // A Subscription names the new CSV as installed from the moment that it exists.
  const oldCsv = find(
    next.object ? next.object.spec.replaces : subscription.status.installedCSV,
  ).object?.metadata.name;
  return {
    case: oldCsv ? 'upgrade' : 'install',
    subscription: name,
    csv,
    oldCsv,
  };
}

export const installPlanFailed: Check = {
  id: 'installplan-failed',
  acceptsRows: true,
  subject: 'operators',
  finds:
    'Warning. The plan that a Subscription follows has failed, or has been installing for 30 min.',
  graceSeconds: 120,
  run: state =>
    state.memo(troubledPlans).map((plan): Finding => {
      const { metadata, spec, status } = plan;
      const failed = status.phase === 'Failed';
      const condition =
        conditionOf(plan, 'Installed', 'False') ??
        status.bundleLookups
          .flatMap(each => each.conditions)
          .find(each => each.status === 'True');
      const message = condition?.message ?? status.message;
      const operators =
        listed(spec.clusterServiceVersionNames, 2) || 'an operator';
      const since = failed
        ? changedAt(condition)
        : (timeOf(status.startTime) ?? changedAt(condition) ?? createdAt(plan));
      const pending = spec.clusterServiceVersionNames
        .flatMap(
          name =>
            state.get(ClusterServiceVersion, name, metadata.namespace).object ??
            [],
        )
        .filter(csv => csv.status.phase === 'Pending');
      const [unfinished] = unfinishedCsvs(state, plan);
      const subscribers = subscribersOf(state, plan);
      // The runbook changes both, so a Subscription that may be another operator's is not named.
      const subscriber =
        subscribers.find(each => each.status.currentCSV === unfinished) ??
        (spec.clusterServiceVersionNames.length > 1
          ? undefined
          : subscribers[0]);
      return {
        object: refOf(plan),
        severity: 'warning',
        title: `InstallPlan ${fullName(metadata)} for ${operators} ${failed ? 'has failed' : `is stuck in ${status.phase}`}`,
        explanation: sentences(
          `OLM could not install ${operators}${condition?.reason ? ` (${condition.reason})` : ''}: ${quote(message, 380)}`,
          failed && 'A failed plan is final: OLM does not try again.',
        ),
        evidence: [
          condition
            ? conditionEvidence(plan, condition)
            : evidence(plan, `${status.phase}: ${message ?? ''}`),
        ],
        since,
        plannedUntil: failed ? undefined : (since ?? state.now) + INSTALL_TIME,
        meanwhile: failed
          ? undefined
          : `OLM is installing ${operators} in ${metadata.namespace}.`,
        explains: refsOf(pending, subscribers),
        dependsOn: [
          ...mentionedIn(state, message),
          ...(failed ? [] : olmController(state, 'catalog-operator')),
        ],
        values: runbookValues(state, subscriber, unfinished),
      };
    }),
};
