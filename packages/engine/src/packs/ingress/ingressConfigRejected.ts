import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { quote } from '../../core/prose';
import { describeRef, refOf } from '../../core/refs';
import { earliest, latest } from '../../core/time';
import { workloadsOf } from '../../model/components';
import { Pod } from '../../model/kinds/workloads';
import { normalEventsAbout } from '../../model/normalEvents';
import { workloadNameOfPod } from '../../model/ownership';
import { lastSeen, warningEvidence } from '../../model/warnings';
import { runningSeries, WarningSeries } from '../../model/warningSeries';
import { CONTROLLERS } from './components';

const RELOAD = /^RELOAD$/;

/** A reload that works has the same reason, as a Normal Event. */
function goesOn(
  state: ClusterView,
  { object, events }: WarningSeries,
): boolean {
  const worked =
    latest(normalEventsAbout(state, object, RELOAD).map(lastSeen)) ?? 0;
  return (
    worked < (lastSeen(events[0]) ?? 0) &&
    state.get(Pod, object.name, object.namespace).state !== 'missing'
  );
}

export const ingressConfigRejected: Check = {
  id: 'ingress-config-rejected',
  subject: 'ingress',
  finds:
    "Warning. An ingress controller's proxy keeps rejecting its new configuration, so no team's change takes effect.",
  graceSeconds: 600,
  *run(state) {
    const reloads = state
      .memo(runningSeries)
      .filter(
        each =>
          each.object.kind === 'Pod' &&
          RELOAD.test(each.reason) &&
          each.count > 2,
      );
    for (const controller of CONTROLLERS) {
      for (const workload of workloadsOf(state, controller)) {
        const { name, namespace } = workload.metadata;
        const ofPods = reloads.filter(
          ({ object }) =>
            object.namespace === namespace &&
            workloadNameOfPod(object.name) === name,
        );
        const failing = ofPods.slice(0, 3).filter(each => goesOn(state, each));
        if (!failing.length) continue;
        const { message } = failing[0].events[0];
        yield {
          object: refOf(workload),
          severity: 'warning',
          title: `${controller.name} cannot load its new configuration`,
          explanation: `${describeRef(workload)} goes on with its last good configuration: ${quote(/\[emerg\].*/.exec(message ?? '')?.[0] ?? message)} No change to any Ingress takes effect, and a pod that restarts does not become ready.`,
          evidence: failing.map(each => warningEvidence(each.events[0])),
          since: earliest(failing.map(each => each.since)),
          explains: ofPods.map(each => each.object),
          reach: { only: `changes to the Ingresses of ${controller.name}` },
          values: { pod: failing[0].object.name },
        };
      }
    }
  },
};
