import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { changedAt, conditionOf, createdAt } from '../../core/objects';
import { quote } from '../../core/prose';
import { fullName, ref, refOf } from '../../core/refs';
import { timeOf } from '../../core/time';
import { unpackFailure } from './bundleUnpackFailed';
import { catalogOf, sharedCatalog } from './catalogs';
import { FALLEN_SECONDS } from './csvTrouble';
import {
  CatalogSource,
  ClusterServiceVersion,
  InstallPlan,
  Subscription,
} from './kinds';
import { olmController } from './olmItself';
import { resolutionFailure } from './resolutionFailure';

/** Other checks speak for these, and a plan that waits for approval is a deliberate hold. */
function isAccountedFor(
  state: ClusterView,
  subscription: Subscription,
): boolean {
  return (
    resolutionFailure(state, subscription) !== undefined ||
    unpackFailure(state, subscription) !== undefined ||
    conditionOf(subscription, 'InstallPlanPending', 'True')?.reason ===
      'RequiresApproval'
  );
}

interface Obstacle extends Pick<Finding, 'since' | 'graceSeconds' | 'alike'> {
  text: string;
}

function obstacleOf(
  state: ClusterView,
  subscription: Subscription,
): Obstacle | undefined {
  const { metadata, spec, status } = subscription;
  const { installedCSV, currentCSV, lastUpdated, state: phase } = status;
  const find = (name = '') =>
    state.get(ClusterServiceVersion, name, metadata.namespace);
  const source = catalogOf(subscription);
  const planGone =
    phase === 'UpgradePending'
      ? conditionOf(subscription, 'InstallPlanMissing', 'True')
      : undefined;
  const catalog = conditionOf(subscription, 'CatalogSourcesUnhealthy', 'True');
  const condition =
    conditionOf(subscription, 'InstallPlanFailed', 'True') ??
    planGone ??
    (catalog?.message?.includes('missing') ? catalog : undefined);
  const csv = find(installedCSV);
  const current = installedCSV === currentCSV;
  const upToDate = csv.object?.status.phase === 'Succeeded' && current;
  if (condition && !(upToDate && condition.type === 'InstallPlanFailed')) {
    return {
      text: `${condition.type} (${condition.reason}): ${quote(condition.message)}`,
      since: changedAt(condition),
      alike:
        condition === catalog &&
        state.get(CatalogSource, source.name, source.namespace).state !==
          'found'
          ? sharedCatalog(source)
          : undefined,
    };
  }
  if (csv.state === 'missing' && phase === 'UpgradePending' && current) {
    return {
      text: `Its CSV ${installedCSV} has been deleted, and OLM does not install it again.`,
      since: timeOf(lastUpdated),
      graceSeconds: FALLEN_SECONDS,
    };
  }
  if (!installedCSV) {
    return {
      text: `Its state is ${phase || 'empty'}, and it has installed no CSV.`,
      since: createdAt(subscription) ?? timeOf(lastUpdated),
    };
  }
  // The next CSV is a plan's first step, so a plan that never started leaves none.
  const waiting =
    find(currentCSV).state === 'missing' &&
    phase === 'UpgradePending' &&
    spec.installPlanApproval !== 'Manual';
  const text = `The upgrade to ${currentCSV} has not begun.`;
  return waiting ? { text, since: timeOf(lastUpdated) } : undefined;
}

export const subscriptionStuck: Check = {
  id: 'subscription-stuck',
  subject: 'operators',
  finds:
    'Warning. A Subscription makes no progress, or has lost its plan, catalog or CSV.',
  graceSeconds: 1800,
  *run(state) {
    for (const subscription of state.known(Subscription)) {
      if (isAccountedFor(state, subscription)) continue;
      const obstacle = obstacleOf(state, subscription);
      if (!obstacle) continue;
      const { metadata, spec, status } = subscription;
      const { namespace } = metadata;
      const plan = state.get(
        InstallPlan,
        status.installPlanRef.name ?? '',
        namespace,
      );
      if (plan.object?.status.phase === 'RequiresApproval') continue;
      const { text, ...rest } = obstacle;
      yield {
        object: refOf(subscription),
        severity: 'warning',
        title: `Subscription ${fullName(metadata)} is making no progress`,
        explanation: `Subscription ${fullName(metadata)} does not get ${spec.name} installed or upgraded from catalog ${spec.source}. ${text}`,
        evidence: [evidence(subscription, text, obstacle.since)],
        ...rest,
        // Some dumps strip every status.
        role:
          status.lastUpdated || status.conditions.length
            ? undefined
            : 'contributing',
        dependsOn: [
          ref(ClusterServiceVersion, status.currentCSV ?? '', namespace),
          catalogOf(subscription),
          ...olmController(state, 'catalog-operator'),
        ],
        values: { package: spec.name },
      };
    }
  },
};
