import { Check } from '../../core/Check';
import { conditionFinding } from '../../core/conditionFinding';
import { changedAt, conditionOf } from '../../core/objects';
import { refsOf } from '../../core/refs';
import { HOUR, timeOf } from '../../core/time';
import { mentionedIn } from '../../model/mentionedIn';
import { ClusterOperator, ClusterVersion, MachineConfigPool } from './kinds';

/** The control plane's part of an update takes one to two hours, whatever the number of workers. */
const UPDATE_TIME = 4 * HOUR;

export const clusterVersionFailing: Check = {
  id: 'clusterversion-failing',
  acceptsRows: true,
  subject: 'operators',
  finds:
    'Warning. `Failing` is True or Unknown, a release is not accepted, or an update has run for 4 h.',
  // The cluster-version operator itself bears a degraded operator for 40 minutes.
  graceSeconds: 2400,
  *run(state) {
    for (const version of state.known(ClusterVersion)) {
      const [update] = version.status.history;
      const progress =
        update?.state === 'Partial'
          ? conditionOf(version, 'Progressing', 'True')
          : undefined;
      // `Unknown` is how it says that one operator's update takes longer than expected.
      const failing =
        conditionOf(version, 'Failing', 'True') ??
        conditionOf(version, 'Failing', 'Unknown') ??
        conditionOf(version, 'ReleaseAccepted', 'False');
      const condition = failing ?? progress;
      if (!condition) continue;
      const since = failing
        ? changedAt(failing)
        : (timeOf(update.startedTime) ?? changedAt(progress));
      const words = new Set(condition.message?.match(/[\w-]+/g));
      const operators = state
        .known(ClusterOperator)
        .filter(each => words.has(each.metadata.name));
      const pools =
        words.has('machine-config') && state.known(MachineConfigPool);
      const due = (since ?? state.now) + UPDATE_TIME;
      const title = progress
        ? `The update to ${update.version} is stuck`
        : `ClusterVersion reports ${condition.type}=${condition.status}`;
      yield {
        ...conditionFinding(version, condition, title),
        since,
        plannedUntil: failing ? undefined : due,
        meanwhile: progress && `OpenShift is updating to ${update.version}.`,
        // An update within its time is activity of its own, not a symptom of the node in hand.
        dependsOn:
          !failing && state.now < due
            ? []
            : refsOf(operators, mentionedIn(state, condition.message), pools),
      };
    }
  },
};
