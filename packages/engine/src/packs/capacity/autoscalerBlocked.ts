import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { distinct, uniqueBy } from '../../core/collections';
import { plural, quote, sentences } from '../../core/prose';
import { HOUR, isWithin, MINUTE } from '../../core/time';
import { partsOf } from '../../model/controllers';
import { Event } from '../../model/kinds/core';
import { isHomeOfPlatform } from '../../model/platform';
import {
  allWarnings,
  firstSeen,
  involvedRef,
  lastSeen,
  warningEvidence,
} from '../../model/warnings';
import { AUTOSCALER, autoscaler, NEW_PODS } from './components';
import { autoscalersWords, waitingPods } from './waitingPods';

const AT_LIMIT = /max (node group size|cluster .{1,60} limit|total nodes)/;
const BACKING_OFF = /backoff after failed scale-up|not ready for scale-up/;
/** On the pod, or on the autoscaler's status ConfigMap, which is itself never read. */
const FAILURE =
  /^(FailedScaleUp|FailedToScaleUpGroup|ScaleUpFailed|ScaleUpTimedOut|ClusterUnhealthy)$/;

function failedScaleUps(state: ClusterView): Event[] {
  return state
    .memo(allWarnings)
    .filter(each => FAILURE.test(each.reason ?? ''))
    .filter(each => isWithin(lastSeen(each), HOUR, state.now));
}

/** Twice the time that the autoscaler gives a node by default. */
const NODE_OVERDUE = 30 * MINUTE;

export const autoscalerBlocked: Check = {
  id: 'autoscaler-blocked',
  subject: 'capacity',
  finds: 'Warning. Pods wait, and the cluster autoscaler cannot add a node.',
  graceSeconds: 900,
  *run(state) {
    const waiting = state.memo(waitingPods);
    if (!waiting.length) return;
    const words = state.memo(autoscalersWords);
    const failures = failedScaleUps(state);
    const declined = [...words.values()].filter(
      ({ message = '' }) => AT_LIMIT.test(message) || BACKING_OFF.test(message),
    );
    // Its own warnings expire, and a managed one may give none.
    const inVain = waiting.flatMap(({ workload, lacksRoom }) => {
      const said = words.get(workload);
      return lacksRoom &&
        said?.reason === 'TriggeredScaleUp' &&
        (firstSeen([said]) ?? state.now) <= state.now - NODE_OVERDUE
        ? said
        : [];
    });
    const held = waiting.filter(({ workload, lacksRoom }) => {
      const said = words.get(workload);
      if (!said) return lacksRoom;
      return said.reason === 'TriggeredScaleUp'
        ? failures.length > 0 || inVain.includes(said)
        : declined.includes(said);
    });
    if (!held.length || !(declined.length || failures.length || inVain.length))
      return;

    const backOff = declined.find(each => BACKING_OFF.test(each.message ?? ''));
    // A failure says nothing of a pod that no new node would take.
    const wantsNode = held.some(
      each =>
        each.lacksRoom ||
        words.get(each.workload)?.reason === 'TriggeredScaleUp',
    );
    const fails =
      (failures.length > 0 && wantsNode) ||
      (inVain.length > 0 && !declined.length) ||
      backOff !== undefined;
    // It cites a full group before it asks whether the pod would fit there.
    const needRoom = held.filter(each => each.lacksRoom);
    const isShared =
      fails ||
      distinct(needRoom.map(each => each.workload)).length > 1 ||
      needRoom.some(each => isHomeOfPlatform(state, each.object.namespace));
    const fault = fails ? 'fails to add nodes' : 'is at its maximum';
    const said = backOff ?? declined[0] ?? inVain[0];
    yield {
      object: AUTOSCALER,
      severity: isShared ? 'warning' : 'info',
      title: `The cluster autoscaler ${fault}`,
      explanation: sentences(
        `The cluster autoscaler ${fault}, with ${plural(held.length, 'pod')} waiting for a node.`,
        said && `It says ${quote(said.message, 200)}`,
        failures[0] && `Its last failure: ${quote(failures[0].message)}`,
      ),
      evidence: uniqueBy(
        [...failures, ...declined, ...inVain],
        each => each.message,
      )
        .slice(0, 6)
        .map(warningEvidence),
      since: held[0].since,
      dependsOn: partsOf(state, autoscaler),
      explains: [
        ...held.map(each => each.object),
        ...failures.map(each => involvedRef(state, each)),
      ],
      reach: NEW_PODS,
      values: {
        case: fails ? 'failing' : 'maximum',
        namespace: held[0].object.namespace,
        pod: held[0].object.name,
      },
    };
  },
};
