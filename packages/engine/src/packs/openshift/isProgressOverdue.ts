import { ClusterView } from '../../core/ClusterView';
import { Condition } from '../../core/metadata';
import { changedAt, conditionOf, createdAt } from '../../core/objects';
import { HOUR, isWithin, MINUTE, timeOf } from '../../core/time';
import { Node } from '../../model/kinds/core';
import { ClusterVersion, MachineConfigPool } from './kinds';

/** A new revision of the control plane takes well under an hour. */
const PATIENCE = 6 * HOUR;
/** After an update, the pods of its last node have yet to start. */
const SETTLING = 30 * MINUTE;
/** So many new nodes can keep an operator with a pod on each from coming to rest. */
const CHURN = 10;

/** When the updates under way began: the cluster's, and each pool's. They have checks of their own. */
function updateStarts(state: ClusterView): (number | undefined)[] {
  return [
    ...state
      .known(ClusterVersion)
      .map(each => each.status.history[0])
      .filter(update => update?.state === 'Partial')
      .map(update => timeOf(update.startedTime)),
    ...state
      .known(MachineConfigPool)
      // A cordon by hand keeps a pool Updating too.
      .filter(
        ({ status }) =>
          (status.updatedMachineCount ?? 0) < (status.machineCount ?? 0),
      )
      .flatMap(pool => conditionOf(pool, 'Updating', 'True') ?? [])
      .map(changedAt),
  ];
}

function isJustUpdated(state: ClusterView): boolean {
  return [
    ...state
      .known(ClusterVersion)
      .map(each => timeOf(each.status.history[0]?.completionTime)),
    ...state
      .known(MachineConfigPool)
      .map(pool => changedAt(conditionOf(pool, 'Updating', 'False'))),
  ].some(endedAt => isWithin(endedAt, SETTLING, state.now));
}

function nodesKeepJoining(state: ClusterView, since: number): boolean {
  const joined = state
    .known(Node)
    .map(createdAt)
    .filter((at = 0) => at > since);
  return (
    joined.length >= CHURN &&
    joined.some(at => isWithin(at, SETTLING, state.now))
  );
}

/** Whether `Progressing=True` has lasted longer than a rollout, and neither an update nor new nodes account for it. */
export function isProgressOverdue(
  state: ClusterView,
  progress: Condition,
): boolean {
  const since = changedAt(progress) ?? state.now;
  return (
    state.now - since >= PATIENCE &&
    !state.memo(isJustUpdated) &&
    !nodesKeepJoining(state, since) &&
    // An operator's own change may be what sets a pool going.
    !state.memo(updateStarts).some((start = since) => start <= since + HOUR)
  );
}
