import type { ObjectRef } from '@cluster-health/backstage-plugin-cluster-health-common';
import { ClusterView } from '../../state/ClusterView';
import { describeRef } from '../../state/refs';
import { Check, Finding } from '../Check';
import { isPlatformNamespace } from '../platform';
import { podsInView } from '../workloads/podsInView';
import { isStorm } from './eventStorm';
import { isOver } from './isOver';
import { runningSeries, seriesFinding, WarningSeries } from './warningSeries';

const RECURRING = { count: 10, perMinute: 0.05 };

/** Kinds whose own checks say whether they are still unwell. */
const JUDGED_BY_STATE = new Set([
  'CatalogSource',
  'ClusterServiceVersion',
  'DaemonSet',
  'Namespace',
  'ReplicaSet',
  'StatefulSet',
  'Subscription',
]);

function isOfPlatform(
  state: ClusterView,
  { kind, namespace }: ObjectRef,
): boolean {
  return namespace
    ? isPlatformNamespace(state, namespace)
    : /^(Node|NodeClaim|NodePool|APIService|ClusterOperator|ClusterVersion|MachineConfigPool)$/.test(
        kind,
      );
}

/** The pod checks quote a pod's warnings, and a ready pod's warnings harm nothing. */
function isLeftToPodChecks(
  state: ClusterView,
  { object }: WarningSeries,
  now: number,
): boolean {
  if (object.kind !== 'Pod') return false;
  const { complete } = state.memo(podsInView, now);
  const known = state
    .known('Pod', object.namespace)
    .some(pod => pod.metadata.name === object.name);
  return known || (!complete && !isOfPlatform(state, object));
}

export const eventRecurring: Check = {
  id: 'event-recurring',
  subject: 'events',
  graceSeconds: 900,
  run: (state, now) =>
    state
      .memo(runningSeries, now)
      .filter(
        each =>
          each.count >= RECURRING.count &&
          each.perMinute >= RECURRING.perMinute,
      )
      .filter(
        each =>
          !isStorm(each) &&
          !isLeftToPodChecks(state, each, now) &&
          !isOver(state, each),
      )
      .map((series): Finding => ({
        ...seriesFinding(state, series),
        severity: isOfPlatform(state, series.object) ? 'warning' : 'info',
        title: `${series.reason} keeps recurring for ${describeRef(series.object)}`,
        supporting: JUDGED_BY_STATE.has(series.object.kind),
      })),
};
