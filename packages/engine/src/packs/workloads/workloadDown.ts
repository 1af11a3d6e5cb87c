import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import {
  changedAt,
  conditionOf,
  createdAt,
  describeLabels,
  selects,
} from '../../core/objects';
import { PlatformComponent } from '../../core/PlatformComponent';
import { listed, plural } from '../../core/prose';
import { describeRef, ObjectRef, ref, refOf, refsOf } from '../../core/refs';
import { earliest, HOUR, isWithin } from '../../core/time';
import { componentOf, componentWorkloads } from '../../model/components';
import { Pod } from '../../model/kinds/workloads';
import { controlPlaneLease } from '../../model/leases';
import {
  isActive,
  podsOf,
  readyReplicas,
  wantedReplicas,
  Workload,
  WORKLOAD_KINDS,
} from '../../model/ownership';
import { isPlatformWorkload } from '../../model/platform';
import { podTroubles } from '../../model/podTrouble';
import { refusals } from '../../model/refusals';

/** A manifest has no status either, and was never created. */
function isDown(workload: Workload): boolean {
  return (
    wantedReplicas(workload) > 0 &&
    !readyReplicas(workload) &&
    createdAt(workload) !== undefined
  );
}

function hasPods({ status }: Workload): boolean {
  return Boolean(status.replicas ?? status.currentNumberScheduled);
}

/** A large DaemonSet's pods are only sampled, so this asks for none. */
function downSince(state: ClusterView, workload: Workload): number | undefined {
  const created = createdAt(workload);
  const troubles = state
    .memo(podTroubles)
    .filter(
      ({ pod: { metadata } }) =>
        metadata.namespace === workload.metadata.namespace &&
        selects(workload.spec.selector, metadata.labels),
    );
  return (
    earliest([
      changedAt(conditionOf(workload, 'Available', 'False')),
      ...troubles.map(each => each.since),
    ]) ?? (isWithin(created, HOUR, state.now) ? created : undefined)
  );
}

function down(state: ClusterView, workload: Workload, fault: string): Finding {
  const object = refOf(workload);
  const wanted = wantedReplicas(workload);
  return {
    object,
    severity: 'warning',
    title: `${describeRef(object)} ${fault}`,
    explanation: `${describeRef(object)} ${fault}.`,
    evidence: [evidence(object, `0 ready of ${plural(wanted, 'pod')} wanted`)],
    since: wanted ? downSince(state, workload) : undefined,
    dependsOn: wanted
      ? refsOf(
          object,
          !hasPods(workload) &&
            controlPlaneLease(state, 'kube-controller-manager'),
        )
      : refsOf(workload.kind === 'DaemonSet' && object),
  };
}

function outage(
  state: ClusterView,
  component: PlatformComponent,
  finding: Finding,
  users: ObjectRef[],
): Finding {
  const { name, subject, effect, severity = 'warning' } = component;
  const waiting = users.length
    ? ` It is needed by ${listed(users.map(describeRef))}.`
    : '';
  return {
    ...finding,
    subject,
    severity,
    title: `${name} is down: ${finding.title}`,
    explanation: `${finding.explanation} Without ${name}, ${effect}.${waiting}`,
    effect,
    explains: users,
    ...component.whenDown?.(state, finding.object),
  };
}

function absence(
  state: ClusterView,
  { name, labels, mustExist }: PlatformComponent,
): Finding[] {
  if (
    !mustExist ||
    !labels.every(each => state.list(mustExist, { labels: each }).complete)
  )
    return [];
  const object = ref('Component', name);
  const fault = `no ${mustExist.kind} has the labels ${labels.map(describeLabels).join(', or ')}`;
  return [
    {
      object,
      severity: 'warning',
      title: 'it is not installed',
      explanation: `${name} is not installed: ${fault}.`,
      evidence: [evidence(object, `In any namespace, ${fault}`)],
      values: {
        case: 'absent',
        kind: mustExist.plural,
        selector: describeLabels(labels[0]).replaceAll(' ', ''),
      },
    },
  ];
}

function componentFindings(
  state: ClusterView,
  component: PlatformComponent,
  workloads: Workload[],
): Finding[] {
  const { name, subject } = component;
  const unready = workloads.filter(isDown).map(each => ({
    ...down(state, each, 'has no ready pod'),
    subject,
    values: { case: 'unready' },
  }));
  // Another installation of it may serve other users, so less is claimed.
  if (workloads.some(readyReplicas))
    return unready.map(each => ({
      ...each,
      explanation: `${each.explanation} It is a part of ${name}.`,
    }));

  const users = component.neededBy?.(state) ?? [];
  let findings: Finding[] = unready;
  if (!unready.length && users.length) {
    findings = workloads.length
      ? workloads
          .filter(each => !wantedReplicas(each) && createdAt(each))
          .slice(0, 1)
          .map(each => ({
            ...down(
              state,
              each,
              each.kind === 'DaemonSet'
                ? 'selects no node'
                : 'is scaled to zero',
            ),
            values: { case: 'zero' },
          }))
      : absence(state, component);
  }
  return findings.map(each => outage(state, component, each, users));
}

/** The rest of the platform has the pod checks, unless it has no pod and nothing says why. */
function withoutPods(state: ClusterView): Finding[] {
  const refused = new Set(state.memo(refusals).map(each => each.workload));
  return WORKLOAD_KINDS.flatMap(kind => state.known(kind))
    .filter(each => isDown(each) && !hasPods(each) && !refused.has(each))
    .filter(workload => {
      const { metadata, spec } = workload;
      return (
        isPlatformWorkload(state, metadata, spec.template) &&
        !componentOf(state, metadata, spec.template) &&
        state.list(Pod, {
          namespace: metadata.namespace,
          labels: spec.selector.matchLabels,
        }).complete &&
        !podsOf(state, workload).some(isActive)
      );
    })
    .map(each => ({
      ...down(state, each, 'has no pods'),
      graceSeconds: 900,
      values: { case: 'unready' },
    }));
}

export const workloadDown: Check = {
  id: 'workload-down',
  subject: 'workloads',
  finds: 'Warning or critical. A part of the platform has no ready pod.',
  graceSeconds: 300,
  run: state => [
    ...[...state.memo(componentWorkloads)].flatMap(([component, workloads]) =>
      componentFindings(state, component, workloads),
    ),
    ...withoutPods(state),
  ],
};
