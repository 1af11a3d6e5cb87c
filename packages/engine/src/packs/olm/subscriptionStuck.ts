import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { changedAt, conditionOf, createdAt } from '../../core/objects';
import { quote } from '../../core/prose';
import { fullName, ref, refOf } from '../../core/refs';
import { timeOf } from '../../core/time';
import { unpackFailure } from './bundleUnpackFailed';
import { FALLEN_SECONDS } from './csvTrouble';
import {
  CatalogSource,
  ClusterServiceVersion,
  InstallPlan,
  Subscription,
} from './kinds';
import { olmController } from './olmItself';
import { resolutionFailure } from './resolutionFailure';
import { sharedCatalog } from './sharedCatalog';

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

function obstacleOf(
  state: ClusterView,
  subscription: Subscription,
):
  | ({ text: string } & Pick<Finding, 'since' | 'graceSeconds' | 'alike'>)
  | undefined {
  const { installedCSV, lastUpdated, state: phase } = subscription.status;
  const { source = '', sourceNamespace } = subscription.spec;
  const planGone =
    phase === 'UpgradePending'
      ? conditionOf(subscription, 'InstallPlanMissing', 'True')
      : undefined;
  const catalog = conditionOf(subscription, 'CatalogSourcesUnhealthy', 'True');
  const condition =
    conditionOf(subscription, 'InstallPlanFailed', 'True') ??
    planGone ??
    (catalog?.message?.includes('missing') ? catalog : undefined);
  const csv = state.get(
    ClusterServiceVersion,
    installedCSV ?? '',
    subscription.metadata.namespace,
  );
  const upToDate =
    csv.object?.status.phase === 'Succeeded' &&
    installedCSV === subscription.status.currentCSV;
  if (condition && !(upToDate && condition.type === 'InstallPlanFailed')) {
    return {
      text: `${condition.type} (${condition.reason}): ${quote(condition.message)}`,
      since: changedAt(condition),
      alike:
        condition === catalog &&
        state.get(CatalogSource, source, sourceNamespace).state !== 'found'
          ? sharedCatalog(ref(CatalogSource, source, sourceNamespace))
          : undefined,
    };
  }
  if (
    csv.state === 'missing' &&
    phase === 'UpgradePending' &&
    installedCSV === subscription.status.currentCSV
  ) {
    return {
      text: `Its CSV ${installedCSV} has been deleted, and OLM does not install it again.`,
      since: timeOf(lastUpdated),
      graceSeconds: FALLEN_SECONDS,
    };
  }
  if (installedCSV) {
    // The next CSV is a plan's first step, so a plan that never started leaves none.
    const { currentCSV = '' } = subscription.status;
    const next = state.get(
      ClusterServiceVersion,
      currentCSV,
      subscription.metadata.namespace,
    );
    const waiting =
      phase === 'UpgradePending' &&
      next.state === 'missing' &&
      subscription.spec.installPlanApproval !== 'Manual';
    return waiting
      ? {
          text: `The upgrade to ${currentCSV} has not begun.`,
          since: timeOf(lastUpdated),
        }
      : undefined;
  }
  return {
    text: `Its state is ${phase || 'empty'}, and it has installed no CSV.`,
    since: createdAt(subscription) ?? timeOf(lastUpdated),
  };
}

export const subscriptionStuck: Check = {
  id: 'subscription-stuck',
  subject: 'operators',
  finds:
    'Warning. A Subscription has installed nothing, has not begun an upgrade, or has lost its plan, catalog or (5 min) CSV. Manual approval is no fault.',
  graceSeconds: 1800,
  run: state =>
    state.known(Subscription).flatMap((subscription): Finding[] => {
      const obstacle = isAccountedFor(state, subscription)
        ? undefined
        : obstacleOf(state, subscription);
      if (!obstacle) return [];
      const { metadata, spec, status } = subscription;
      const held =
        state.get(
          InstallPlan,
          status.installPlanRef.name ?? '',
          metadata.namespace,
        ).object?.status.phase === 'RequiresApproval';
      if (held) return [];
      const { text, ...rest } = obstacle;
      return [
        {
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
            ref(
              ClusterServiceVersion,
              status.currentCSV ?? '',
              metadata.namespace,
            ),
            ref(CatalogSource, spec.source ?? '', spec.sourceNamespace),
            ...olmController(state, 'catalog-operator'),
          ],
          values: { package: spec.name },
        },
      ];
    }),
};
