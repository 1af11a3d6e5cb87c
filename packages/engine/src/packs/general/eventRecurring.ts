import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { Finding } from '../../core/Finding';
import { describeRef, ObjectRef, ref, refsOf } from '../../core/refs';
import { genericKind } from '../../model/defineResource';
import { Deployment, Pod } from '../../model/kinds/workloads';
import { mentionedIn } from '../../model/mentionedIn';
import { nodesPassedOver } from '../../model/nodesPassedOver';
import { workloadByPodName } from '../../model/ownership';
import {
  isHomeOfPlatform,
  isPlatformNamespace,
  managersOf,
} from '../../model/platform';
import { podsInView } from '../../model/podsInView';
import { KEEPS_POD_DOWN } from '../../model/unreadPods';
import { runningSeries, WarningSeries } from '../../model/warningSeries';
import { isStorm } from './eventStorm';
import { isOver } from './isOver';
import { seriesFinding } from './seriesFinding';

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

/** A custom resource of the cluster or the platform that could not be read is judged by the failures in its Events. */
function standsForResource(
  state: ClusterView,
  { object, reason, events }: WarningSeries,
): boolean {
  const { kind, group, name, namespace } = object;
  const generic = genericKind(
    events[0].involvedObject.apiVersion,
    kind,
    Boolean(namespace),
  );
  return (
    generic !== undefined &&
    !state.registry.inGroup(kind, group) &&
    /fail|\berr|error|cannot|unable/i.test(`${reason} ${events[0].message}`) &&
    (!namespace || isHomeOfPlatform(state, namespace)) &&
    state.peek(generic, name, namespace).state === 'unread'
  );
}

/** The pod checks quote a pod's warnings. Of an application's pod that was not read, those count that keep it down. */
function isLeftToPodChecks(
  state: ClusterView,
  { object, reason }: WarningSeries,
): boolean {
  if (object.kind !== 'Pod') return false;
  const { complete } = state.memo(podsInView);
  return (
    state.peek(Pod, object.name, object.namespace).state === 'found' ||
    (!complete && !isOfPlatform(state, object) && !KEEPS_POD_DOWN.test(reason))
  );
}

/** Where a pod was not read, its warnings stand in for it, and the pods of one workload are one fault. */
function asPodTrouble(
  state: ClusterView,
  { object, reason, events }: WarningSeries,
): Partial<Finding> {
  const workload = workloadByPodName(object.name);
  const { message = '' } = events[0];
  return {
    role: undefined,
    dependsOn: refsOf(
      mentionedIn(state, message),
      reason === 'FailedScheduling' && nodesPassedOver(state, message),
    ),
    alike: {
      key: `warnings|${object.namespace}/${workload?.name ?? object.name}`,
      describe: () =>
        workload?.kind === Deployment
          ? { object: ref(Deployment, workload.name, object.namespace) }
          : {},
    },
  };
}

function recurring(state: ClusterView, series: WarningSeries): Finding {
  const { object, reason } = series;
  const finding = seriesFinding(state, series);
  return {
    ...finding,
    severity:
      isOfPlatform(state, object) || standsForResource(state, series)
        ? 'warning'
        : 'info',
    title: `${reason} keeps recurring for ${describeRef(object)}`,
    role: JUDGED_BY_STATE.has(object.kind) ? 'detail' : 'symptom',
    // An operator reports its errors as Events too.
    dependsOn: refsOf(finding.dependsOn, managersOf(state, object.namespace)),
    ...(object.kind === 'Pod' &&
      KEEPS_POD_DOWN.test(reason) &&
      asPodTrouble(state, series)),
  };
}

export const eventRecurring: Check = {
  id: 'event-recurring',
  acceptsRows: true,
  subject: 'events',
  finds: 'Warning. One warning about one object keeps coming.',
  graceSeconds: 900,
  run: state =>
    state
      .memo(runningSeries)
      .filter(
        each =>
          each.count >= RECURRING.count &&
          each.perMinute >= RECURRING.perMinute &&
          !isStorm(each) &&
          !isLeftToPodChecks(state, each) &&
          !isOver(state, each),
      )
      .map(series => recurring(state, series)),
};
